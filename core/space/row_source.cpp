#include "core/space/row_source.h"

#include "core/base/text.h"
#include "core/space/config_list.h"
#include "core/space/filter_scan.h"
#include "core/space/value_order.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace ks {

Config RowSource::at(const Count& row) const
{
    Config found;
    visit(row, [&found](const Config& config) {
        found = config;
        return false;
    });
    return found;
}

void RowSource::scan(std::string_view task, const Progress& progress,
                     const std::function<bool(const Config&)>& visitor) const
{
    if (count() > scanLimit) {
        throw Error(fmt::format("{} reads every row, which is limited to {} rows, and there are {}; filter by "
                                "dimensions first",
                                task, groupDigits(scanLimit), formatCount(count())));
    }
    visitAll(progress, visitor);
}

void RowSource::visitAll(const Progress& progress, const std::function<bool(const Config&)>& visitor) const
{
    const double total = count().toDouble();
    const std::uint64_t reportEvery = count().clamped() / 256 + 1;
    std::uint64_t done = 0;
    std::uint64_t nextReport = 0;
    visit(0, [&](const Config& config) {
        progress.throwIfCancelled();
        if (done++ == nextReport) {
            progress.report(static_cast<double>(nextReport) / total);
            nextReport += reportEvery;
        }
        return visitor(config);
    });
}

Config RowSource::pick(const Count& number) const
{
    return at(number);
}

bool RowSource::contains(const Config& config) const
{
    return rowOf(config).has_value();
}

ValueCounts RowSource::valueCounts() const
{
    ValueCounts counts;
    for (const Dimension& dimension : spec()->dimensions)
        counts.emplace_back(dimension.values.size());
    scan("counting the values of these rows", {}, [&counts](const Config& config) {
        for (std::size_t i = 0; i < config.size(); ++i)
            counts[i][config[i]] += 1;
        return true;
    });
    return counts;
}

std::vector<Config> RowSource::nearest(const Config& config, std::size_t limit) const
{
    const Distance distance(*spec(), config);
    std::set<std::pair<std::uint64_t, Config>> best;
    scan("finding the nearest of these rows", {}, [&](const Config& row) {
        best.emplace(distance.to(row), row);
        if (best.size() > limit)
            best.erase(std::prev(best.end()));
        return true;
    });
    std::vector<Config> rows;
    rows.reserve(best.size());
    for (const auto& [howFar, row] : best)
        rows.push_back(row);
    return distance.withFewestChanges(std::move(rows));
}

Rows RowSource::distinctIn(std::span<const std::size_t> dimensions, const Progress& progress) const
{
    ConfigList rows(spec());
    ConfigList combinations(spec());
    Config combination(spec()->dimensions.size());
    scan("grouping these rows", progress, [&](const Config& config) {
        for (const std::size_t dimension : dimensions)
            combination[dimension] = config[dimension];
        rows.add(config);
        combinations.add(combination);
        return true;
    });
    std::vector<std::uint32_t> order = combinations.canonicalOrder();
    const auto repeats = std::ranges::unique(order, {}, [&](std::uint32_t row) { return combinations.bytes(row); });
    order.erase(repeats.begin(), repeats.end());
    return explicitRows(rows.reordered(order));
}

Rows RowSource::withValues(std::size_t dimension, std::span<const std::uint32_t> positions) const
{
    ConfigList kept(spec());
    scan("filtering these rows", {}, [&](const Config& config) {
        if (std::ranges::binary_search(positions, config[dimension]))
            kept.add(config);
        return true;
    });
    return explicitRows(std::move(kept));
}

Rows RowSource::filtered(std::span<const Expression> filters, const Progress& progress) const
{
    return filters.empty() ? shared_from_this() : scanFiltered(*this, filters, {}, progress);
}

Rows RowSource::sortedBy(std::size_t dimension, bool descending) const
{
    const std::vector<std::uint32_t> ranks = valueRanks(spec()->dimensions[dimension], descending);
    ConfigList rows(spec());
    std::vector<std::uint32_t> keys;
    scan("sorting these rows", {}, [&](const Config& config) {
        rows.add(config);
        keys.push_back(ranks[config[dimension]]);
        return true;
    });
    std::vector<std::uint32_t> order = rows.canonicalOrder();
    std::ranges::stable_sort(order, {}, [&keys](std::uint32_t row) { return keys[row]; });
    return explicitRows(rows.reordered(order));
}

} // namespace ks
