#include "core/results/load_run.h"

#include "core/results/record_json.h"
#include "core/results/recording.h"

#include <algorithm>

namespace ks {
namespace {

bool namesStoredRun(const std::string& name)
{
    return name == "latest" || Count::parse(name);
}

} // namespace

RunRecord loadRunFile(const std::filesystem::path& file)
{
    auto record = readRecording(file);
    if (!record)
        throw Error("this is not a run file, a Kernel Tuner cache, or T4, KTT or launchbound results, as JSON in UTF-8",
                    {file});
    return std::move(*record);
}

RunRecord renamed(RunRecord record, const std::string& kernel, const std::string& device)
{
    if (!kernel.empty())
        record.spec = recordedSpec(kernel, record.spec->file, record.spec->dimensions);
    if (!device.empty())
        record.setup.device = device;
    return record;
}

bool namesSpec(const std::string& name)
{
    std::error_code absent;
    return !namesStoredRun(name) && (name.ends_with(".toml") || std::filesystem::is_directory(name, absent));
}

bool isRunOf(const RunSummary& run, const std::filesystem::path& spec)
{
    std::error_code absent;
    return equivalent(run.file, spec, absent) || equivalent(run.file, spec / "kernel.toml", absent);
}

RunRecord loadRun(const std::string& name, const std::filesystem::path& store)
{
    if (namesSpec(name))
        throw Error("this is a spec, not a run; `kscope results` with it lists the numbers of its runs", {name});
    if (name.ends_with(".sqlite"))
        throw Error("this is a store, not a run; name it with --store", {name});
    if (!namesStoredRun(name))
        return loadRunFile(name);

    const Store opened(store, Store::Access::Read);
    if (const auto number = Count::parse(name))
        return opened.load(static_cast<std::int64_t>(std::min<std::uint64_t>(number->clamped(), INT64_MAX)));
    const std::vector<RunSummary> runs = opened.runs();
    if (runs.empty())
        throw Error("the store holds no run yet", {opened.file()});
    return opened.load(runs.front().id);
}

} // namespace ks
