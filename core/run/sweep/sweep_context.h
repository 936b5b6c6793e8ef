#pragma once

#include "core/run/sweep/binaries.h"
#include "core/run/sweep/ledger.h"
#include "core/run/sweep/setup_jobs.h"

namespace ks {

/// What the steps that make one ranking have in common.
struct SweepContext {
    const RunOptions& options;
    Store& store;
    RunListener& listener;
    Crew& crew;
    Binaries& binaries;
    SetupJobs jobs;
    Ledger ledger;

    /// The stored measurement under this key, if the options let it stand in for a new one.
    std::optional<Measurement> reusable(const std::string& key) const;
};

/// What the worker measures, or the crash or hang that its kernel caused. A faulty reference throws Error.
Measurement measureOn(Worker& worker, const MeasureRequest& request, const Worker::SampleSink& samples);

/// Asks for measurements that a run can do without. Where the worker crashes or hangs, gives one that says so.
std::vector<Measurement> tryToMeasureOn(Worker& worker, const Request& request);

} // namespace ks
