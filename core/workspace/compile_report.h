#pragma once

#include "core/measure/measurement.h"
#include "core/space/column.h"
#include "core/target/launch_facts.h"
#include "core/target/occupancy.h"

#include <map>
#include <mutex>

namespace ks {

/// What compiling one config for a target showed. The figures are those of the main launch.
struct CompileReport {
    /// Ok, CompileFailed, TimedOut, or Refused where the config breaks a rule of the target.
    Status status = Status::Ok;
    std::string message; ///< The compiler's first error, or each broken rule with its numbers, one a line.
    std::optional<KernelResources> resources; ///< Absent without a binary, as are the rest.
    CubeDemand demand;
    std::optional<Occupancy> occupancy;
    std::optional<double> waves;
    std::string twinKey; ///< Equal where binaries and launches are identical; empty where that is not known.
    std::string sameAs;  ///< The ID of the first config with the same key.
};

/// The reports on one space's configs. Safe to use from several threads.
class CompileReports {
public:
    /// Fills in `sameAs`.
    std::shared_ptr<const CompileReport> add(const KernelSpec& spec, const Config& config, CompileReport report);
    /// Null for a config that is not compiled.
    std::shared_ptr<const CompileReport> find(const Config& config) const;
    std::size_t size() const;
    std::vector<Config> configs() const;

private:
    mutable std::mutex m_mutex;
    std::map<Config, std::shared_ptr<const CompileReport>> m_reports;
    std::map<std::string, Config> m_firstOfKey;
};

/// `registers`, `shared_bytes`, `spill_bytes`, `occupancy`, `limiter`, `waves`, `compile_status`, `same_as` and more.
std::vector<Column> compileColumns(const std::shared_ptr<const CompileReports>& reports);

} // namespace ks
