#include "app/gui/profile/run_tally.h"

#include "core/results/ranking.h"

namespace ks::gui {

RunTally tallyOf(const RunRecord& run, const std::optional<Config>& current)
{
    RunTally tally;
    for (std::size_t i = 0; i < run.results.size(); ++i) {
        const Result& result = run.results[i];
        if (!rankedTiming(result))
            tally.failed.push_back(i);
        else if (!tally.best || ranksBefore(result, run.results[*tally.best]))
            tally.best = i;
        if (result.measurement.status == Status::TimedOut || result.measurement.throttled)
            tally.doubtful.push_back(i);
        if (!tally.current && result.config == current)
            tally.current = i;
    }
    return tally;
}

} // namespace ks::gui
