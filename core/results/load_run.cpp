#include "core/results/load_run.h"

#include "core/results/record_json.h"
#include "core/results/recording.h"
#include "core/results/store.h"

namespace ks {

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

RunRecord loadRun(const std::string& name, const std::filesystem::path& store)
{
    const auto number = Count::parse(name);
    if (!number && name != "latest")
        return loadRunFile(name);

    const Store opened(store, Store::Access::Read);
    if (number)
        return opened.load(static_cast<std::int64_t>(std::min<std::uint64_t>(number->clamped(), INT64_MAX)));
    const std::vector<RunSummary> runs = opened.runs();
    if (runs.empty())
        throw Error("the store holds no run yet", {opened.file()});
    return opened.load(runs.front().id);
}

} // namespace ks
