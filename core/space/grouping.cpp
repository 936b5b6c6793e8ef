#include "core/space/grouping.h"

#include "core/base/text.h"
#include "core/space/value_order.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

constexpr std::size_t mostValuesOnASide = 2048;

std::vector<std::uint32_t> valuesInUse(const Dimension& dimension, std::span<const Count> counts)
{
    std::vector<std::uint32_t> positions;
    for (std::uint32_t position = 0; position < counts.size(); ++position) {
        if (counts[position] != 0)
            positions.push_back(position);
    }
    if (positions.size() > mostValuesOnASide) {
        throw Error(fmt::format("{} has {} values in use, and a heat map shows at most {}; filter it first",
                                dimension.name, groupDigits(positions.size()), groupDigits(mostValuesOnASide)));
    }
    const std::vector<std::uint32_t> ranks = valueRanks(dimension);
    std::ranges::stable_sort(positions, {}, [&ranks](std::uint32_t position) { return ranks[position]; });
    return positions;
}

std::vector<std::size_t> specDimensions(const KernelSpec& spec)
{
    std::vector<std::size_t> dimensions;
    for (std::size_t i = 0; i < spec.dimensions.size(); ++i) {
        if (spec.dimensions[i].role == Role::Spec)
            dimensions.push_back(i);
    }
    return dimensions;
}

} // namespace

PairCounts pairCounts(const Rows& rows, std::size_t x, std::size_t y, const Progress& progress)
{
    const ValueCounts all = rows->valueCounts();
    PairCounts pairs{valuesInUse(rows->spec()->dimensions[x], all[x]),
                     valuesInUse(rows->spec()->dimensions[y], all[y])};
    pairs.counts.reserve(pairs.xValues.size() * pairs.yValues.size());
    for (std::size_t j = 0; j < pairs.yValues.size(); ++j) {
        progress.report(static_cast<double>(j) / static_cast<double>(pairs.yValues.size()));
        const ValueCounts line = rows->withValues(y, std::span(&pairs.yValues[j], 1))->valueCounts();
        for (const std::uint32_t position : pairs.xValues)
            pairs.counts.push_back(line[x][position]);
    }
    return pairs;
}

Rows specKeyRows(const Rows& rows, const Progress& progress)
{
    return rows->distinctIn(specDimensions(*rows->spec()), progress);
}

Rows rowsOfSpecKey(const Rows& rows, const Config& config)
{
    Rows same = rows;
    for (const std::size_t dimension : specDimensions(*rows->spec()))
        same = same->withValues(dimension, std::span(&config[dimension], 1));
    return same;
}

} // namespace ks
