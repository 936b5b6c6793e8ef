#pragma once

#include "app/cli/options.h"
#include "core/results/store.h"

#include <functional>
#include <iosfwd>

namespace ks::cli {

/// --store, and the runs that a command's words name.
class StoreOptions {
public:
    static constexpr const char* runHelp = "A run's number in the store, 'latest', a run file or a recording";

    explicit StoreOptions(Options& options);

    Store open(Store::Access access) const;
    SharedRun load(const std::string& name) const;
    std::vector<SharedRun> load(const std::vector<std::string>& names) const;

    /// To standard output where `output` is empty. Never over the store or a file that `runs` names.
    void write(const std::string& output, std::span<const std::string> runs,
               const std::function<void(std::ostream&)>& writer) const;

private:
    std::string m_store;
};

} // namespace ks::cli
