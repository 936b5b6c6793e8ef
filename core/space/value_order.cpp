#include "core/space/value_order.h"

#include "core/expr/operations.h"

#include <algorithm>
#include <numeric>

namespace ks {
namespace {

/// More than the ranks between any two configs.
constexpr std::uint64_t costOfChange = std::uint64_t{1} << 32;

} // namespace

std::vector<std::uint32_t> valueRanks(const Dimension& dimension, bool descending)
{
    const auto comesFirst = [&](std::uint32_t a, std::uint32_t b) {
        return isBefore(dimension.values[descending ? b : a], dimension.values[descending ? a : b]);
    };
    std::vector<std::uint32_t> order(dimension.values.size());
    std::iota(order.begin(), order.end(), 0);
    if (descending)
        std::ranges::reverse(order);
    if (!std::ranges::is_sorted(order, comesFirst))
        std::ranges::sort(order, comesFirst);
    std::vector<std::uint32_t> ranks(order.size());
    for (std::size_t i = 1; i < order.size(); ++i)
        ranks[order[i]] = ranks[order[i - 1]] + comesFirst(order[i - 1], order[i]);
    return ranks;
}

Distance::Distance(const KernelSpec& spec, const Config& origin) : m_costs(origin.size())
{
    for (std::size_t i = 0; i < origin.size(); ++i) {
        const std::vector<std::uint32_t> ranks = valueRanks(spec.dimensions[i]);
        const std::uint32_t start = ranks[origin[i]];
        for (const std::uint32_t rank : ranks)
            m_costs[i].push_back(costOfChange + std::max(rank, start) - std::min(rank, start));
        m_costs[i][origin[i]] = 0;
    }
}

std::uint64_t Distance::to(const Config& config) const
{
    std::uint64_t distance = 0;
    for (std::size_t i = 0; i < config.size(); ++i)
        distance += in(i, config[i]);
    return distance;
}

std::vector<Config> Distance::withFewestChanges(std::vector<Config> configs) const
{
    while (configs.size() > 1 && to(configs.back()) / costOfChange > to(configs.front()) / costOfChange)
        configs.pop_back();
    return configs;
}

} // namespace ks
