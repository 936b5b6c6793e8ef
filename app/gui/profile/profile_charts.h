#pragma once

#include "app/gui/plots/chart.h"
#include "app/gui/profile/run_tally.h"

#include <deque>

namespace ks::gui {

/// Each config's median and interval in the order measured, with the best so far. Keys are indices of results.
Chart timelineChart(const SharedRun& run, const RunTally& tally);
/// The samples of the tally's subject, in the order taken.
Chart samplesChart(const RunRecord& run, const RunTally& tally);
Chart distributionChart(const RunRecord& run, const RunTally& tally);

/// The latest launches of a run, whichever configs they belong to.
class LiveSamples {
public:
    void add(const Config& config, std::span<const float> milliseconds);
    /// `best` is drawn as a level to beat.
    Chart chart(const Timing* best) const;

private:
    std::deque<float> m_samples;
    std::size_t m_launches = 0;
    Config m_config;
    std::size_t m_firstOfConfig = 0;
};

} // namespace ks::gui
