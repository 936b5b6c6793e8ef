#pragma once

#include "core/results/run_record.h"

namespace ks::gui {

/// What the Profile page says of a run, found in one pass. Numbers are indices into its results.
struct RunTally {
    std::optional<std::size_t> best;
    std::optional<std::size_t> current;
    std::vector<std::size_t> failed;
    std::vector<std::size_t> doubtful; ///< Timed out or throttled, so that another try may go better.

    /// The config whose samples are shown.
    std::optional<std::size_t> subject() const { return current ? current : best; }
};

/// `current` is a config of the run's spec.
RunTally tallyOf(const RunRecord& run, const std::optional<Config>& current);

} // namespace ks::gui
