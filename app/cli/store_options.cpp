#include "app/cli/store_options.h"

#include "core/base/files.h"
#include "core/results/load_run.h"

#include <algorithm>
#include <iostream>

namespace ks::cli {

StoreOptions::StoreOptions(Options& options)
{
    options.add("--store", m_store, "The store's file, in place of your own");
}

Store StoreOptions::open(Store::Access access) const
{
    return Store(m_store, access);
}

SharedRun StoreOptions::load(const std::string& name) const
{
    return std::make_shared<const RunRecord>(loadRun(name, m_store));
}

std::vector<SharedRun> StoreOptions::load(const std::vector<std::string>& names) const
{
    std::vector<SharedRun> runs(names.size());
    std::ranges::transform(names, runs.begin(), [this](const std::string& name) { return load(name); });
    return runs;
}

void StoreOptions::write(const std::string& output, std::span<const std::string> runs,
                         const std::function<void(std::ostream&)>& writer) const
{
    if (output.empty() || output == "-") {
        writer(std::cout);
        return;
    }
    const auto isOutput = [&output](const std::filesystem::path& input) {
        std::error_code absent;
        return std::filesystem::equivalent(input, output, absent);
    };
    if (isOutput(storePath(m_store)) || isOutput(storePath({})) || std::ranges::any_of(runs, isOutput))
        throw Error("the output would replace the store or an input; name another file", {output});
    if (output.ends_with(".gz"))
        throw Error("the output is not compressed; leave out --output and pipe it through gzip", {output});
    writeFile(output, writer);
}

} // namespace ks::cli
