#include "core/run/coordinator.h"
#include "core/run/sweep/ledger.h"

#include <algorithm>
#include <map>

namespace ks {

void replayRows(const RunRecord& recording, const Rows& rows, const RunOptions& options, RunListener& listener,
                const std::stop_token& stop)
{
    std::map<Config, const Result*> recorded;
    for (const Result& result : recording.results)
        recorded.emplace(result.config, &result);

    const auto record =
        std::make_shared<RunRecord>(RunRecord{.started = recording.started,
                                              .setup = recording.setup,
                                              .spec = recording.spec,
                                              .referenceTiming = recording.referenceTiming,
                                              .candidates = std::max(recording.candidates, rows->count())});
    if (record->setup.recordedBy.empty())
        record->setup.recordedBy = "Kernelscope";
    listener.began(record);

    const auto began = std::chrono::steady_clock::now();
    const auto strategy = makeStrategy(options.strategy, rows, options.seed);
    RunProgress progress{.total = options.limited(rows->count()), .activity = "Replaying the recording"};
    while (progress.done < progress.total && !stop.stop_requested()) {
        const bool isOverdue = options.timeBudget && std::chrono::steady_clock::now() - began >= *options.timeBudget;
        const auto config = isOverdue ? std::nullopt : strategy->next();
        if (!config)
            break;
        Result& result = record->results.emplace_back(*recorded.at(*config));
        result.reused = false;
        strategy->learn(*config, rankedMilliseconds(result));
        progress.done += 1;
        progress.failed += result.measurement.status != Status::Ok;
        if (!result.measurement.samples.empty())
            listener.samplesArrived(*record, *config, result.measurement.samples);
        listener.resultAdded(*record, record->results.size() - 1);
        listener.progressed(progress);
    }
}

} // namespace ks
