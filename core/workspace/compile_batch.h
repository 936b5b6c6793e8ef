#pragma once

#include "core/run/compile/compile_service.h"
#include "core/run/job/job_resolver.h"
#include "core/target/target_rules.h"
#include "core/workspace/compile_report.h"
#include "core/workspace/document.h"

namespace ks {

/// The most configs whose reports are gathered in one go, to be shown, filtered or sorted.
constexpr std::uint64_t maxCompiledRows = 100'000;

/// Why the document's configs cannot be compiled for its target; empty when they can.
std::string compileObstacle(const Document& document);
/// Throws an Error past maxCompiledRows.
void checkCompiledRows(const Count& rows);

/// Compiles a document's configs for its target, with no GPU.
class CompileBatch {
public:
    /// Reads the sources. Throws compileObstacle() if there is one.
    CompileBatch(const Document& document, CompileService& service);

    /// Compiles the rows that `reports` lacks and adds them, calling `done` for each in the rows' order.
    void compile(const RowSource& rows, CompileReports& reports,
                 const std::function<void(const Config&, const CompileReport&)>& done = {},
                 const Progress& progress = {}) const;
    /// With the compiler's input and the PTX.
    Compiled listing(const Config& config, const Progress& progress = {}) const;

private:
    CompileRequest requestFor(const Config& config) const;
    void compileSome(const std::vector<Config>& configs, const std::function<void(const Config&, CompileReport)>& done,
                     const std::stop_token& stop) const;
    CompileReport reportOn(const Config& config, const CompileOutcome& outcome) const;
    void addFigures(CompileReport& report, const Config& config, const KernelInfo& kernel) const;

    std::shared_ptr<const KernelSpec> m_spec;
    std::shared_ptr<const Target> m_target;
    std::vector<Constraint> m_rules;
    std::vector<CompiledRules> m_compiledRules; ///< One a launch.
    CompileService& m_service;
    std::shared_ptr<FileSnapshot> m_files = std::make_shared<FileSnapshot>();
    UnitResolver m_units;
    std::optional<JobResolver> m_jobs; ///< Absent where the spec compiles but cannot run, as without its data files.
};

} // namespace ks
