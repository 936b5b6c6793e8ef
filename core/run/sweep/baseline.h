#pragma once

#include "core/run/sweep/sweep_context.h"

namespace ks {

/// Gives the ranking the time of the job's reference kernel, if it has one: from the store, or later from a device.
void timeBaseline(SweepContext& context, const Job& job);

} // namespace ks
