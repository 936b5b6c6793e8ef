#pragma once

#include "core/results/run_record.h"
#include "core/run/run_options.h"

namespace ks {

/// Hears of a run as it goes, on the run's own thread, which is the one that changes the records.
class RunListener {
public:
    virtual ~RunListener() = default;

    /// A ranking begins, as yet with no result.
    virtual void began(const SharedRun& /*record*/) {}
    virtual void samplesArrived(const RunRecord& /*record*/, const Config& /*config*/,
                                const std::vector<float>& /*samples*/)
    {}
    /// A config has ended, and its result is in the store.
    virtual void resultAdded(const RunRecord& /*record*/, std::size_t /*index*/) {}
    /// A finalist was timed again, and its new result is in the store.
    virtual void resultRetimed(const RunRecord& /*record*/, std::size_t /*index*/) {}
    virtual void referenceTimed(const RunRecord& /*record*/) {}
    virtual void progressed(const RunProgress& /*progress*/) {}
    /// Something that the run goes on without.
    virtual void warned(const std::string& /*message*/) {}
};

/// Measures rows on the options' devices; `sizes` holds them for each problem size, in that size's spec.
/// Each model of device makes a ranking of each size, and its devices share the work.
/// Blocks until all is done or a stop is requested, and leaves no worker behind. Throws Error where it cannot go on,
/// and Cancelled where the stop comes as it prepares a ranking.
void measureRows(std::span<const Rows> sizes, const RunOptions& options, RunListener& listener,
                 const std::stop_token& stop = {});

/// As measureRows, with the recording's results in place of a device. Nothing is stored.
void replayRows(const RunRecord& recording, const Rows& rows, const RunOptions& options, RunListener& listener,
                const std::stop_token& stop = {});

} // namespace ks
