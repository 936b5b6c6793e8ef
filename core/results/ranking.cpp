#include "core/results/ranking.h"

#include <algorithm>
#include <cmath>

namespace ks {

const Timing* rankedTiming(const Result& result)
{
    const auto& timing = result.measurement.timing;
    const bool isRanked =
        result.measurement.status == Status::Ok && timing && std::isfinite(timing->median) && timing->median > 0;
    return isRanked ? &*timing : nullptr;
}

bool ranksBefore(const Result& a, const Result& b)
{
    return std::tie(a.measurement.timing->median, a.config) < std::tie(b.measurement.timing->median, b.config);
}

std::optional<std::size_t> Ranking::winner() const
{
    return order.empty() ? std::nullopt : std::optional(order.front());
}

std::vector<std::size_t> Ranking::ties() const
{
    std::vector<std::size_t> tied;
    for (std::size_t i = 1; i < order.size(); ++i)
        if (places[i] == 1)
            tied.push_back(order[i]);
    return tied;
}

Ranking rankResults(std::span<const Result> results)
{
    Ranking ranking;
    std::vector<double> highs;
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (const Timing* timing = rankedTiming(results[i])) {
            ranking.order.push_back(i);
            highs.push_back(timing->high);
        }
    }
    std::ranges::sort(ranking.order, [&](std::size_t a, std::size_t b) { return ranksBefore(results[a], results[b]); });
    std::ranges::sort(highs);
    for (const std::size_t i : ranking.order) {
        const auto clearlyFaster = std::ranges::lower_bound(highs, results[i].measurement.timing->low) - highs.begin();
        // Sampling stopped because it clearly lost, so the few samples that it has cannot make it a tie.
        const bool hasLost = results[i].measurement.stoppedEarly && i != ranking.order.front();
        ranking.places.push_back(std::max<std::ptrdiff_t>(clearlyFaster, hasLost) + 1);
    }
    return ranking;
}

} // namespace ks
