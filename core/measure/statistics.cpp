#include "core/measure/statistics.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

/// How many sorted samples lie outside the interval at each end. The number below the true median is binomial.
std::size_t samplesOutside(std::size_t count)
{
    double logChance = -static_cast<double>(count) * std::log(2.0);
    double tail = std::exp(logChance);
    for (std::size_t outside = 0;; ++outside) {
        logChance += std::log(static_cast<double>(count - outside) / static_cast<double>(outside + 1));
        tail += std::exp(logChance);
        if (tail > 0.025)
            return outside;
    }
}

} // namespace

Timing timingOf(std::span<const float> samples)
{
    std::vector<double> sorted(samples.begin(), samples.end());
    std::ranges::sort(sorted);
    const std::size_t last = sorted.size() - 1;
    const std::size_t outside = samplesOutside(sorted.size());
    return {(sorted[last / 2] + sorted[sorted.size() / 2]) / 2, sorted[outside], sorted[last - outside]};
}

} // namespace ks
