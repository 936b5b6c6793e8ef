#pragma once

#include "core/results/store.h"
#include "core/run/sweep/setup_jobs.h"
#include "core/space/row_source.h"

namespace ks {

/// The newest stored result of each of the rows on this set-up, as far as its key still holds.
RunRecord storedRecord(const Store& store, const SetupJobs& jobs, const RunSetup& setup, const Rows& rows,
                       const Progress& progress = {});

/// A storedRecord for each set-up that the rows' spec was measured on, the last used first. Starts no worker.
std::vector<RunRecord> storedRecords(const Store& store, const Rows& rows, const Progress& progress = {});

} // namespace ks
