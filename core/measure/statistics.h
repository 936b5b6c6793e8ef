#pragma once

#include "core/measure/measurement.h"

#include <span>

namespace ks {

/// The median and its 95% interval, which assumes no distribution. Below six samples the interval is their range.
/// There must be at least one.
Timing timingOf(std::span<const float> samples);

/// Whether the intervals overlap, so that neither can be called faster.
inline bool areTied(const Timing& a, const Timing& b)
{
    return a.low <= b.high && b.low <= a.high;
}

} // namespace ks
