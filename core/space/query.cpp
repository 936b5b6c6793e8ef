#include "core/space/query.h"

#include "core/base/text.h"
#include "core/expr/operations.h"
#include "core/space/config_list.h"
#include "core/space/filter_scan.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

bool readsOnlySpec(const Expression& expression, const KernelSpec& spec)
{
    return std::ranges::all_of(expression.names(), [&](const std::string& name) { return spec.scope.contains(name); });
}

/// The rows that meet those parts of the filters that need no column.
Rows narrowedBeforeScan(const Rows& rows, std::span<const Expression> filters, const Progress& progress)
{
    std::vector<Expression> parts;
    for (const Expression& filter : filters) {
        std::ranges::copy_if(filter.conjuncts(), std::back_inserter(parts),
                             [&](const Expression& part) { return readsOnlySpec(part, *rows->spec()); });
    }
    try {
        return rows->filtered(parts, progress);
    } catch (const ConfigError&) {
        return rows; // A part that reads a column may guard the one that errs, so the scan decides.
    }
}

Rows sortByColumn(const RowSource& rows, const Column& column, bool descending, const Progress& progress)
{
    ConfigList configs(rows.spec());
    std::vector<std::optional<Value>> keys;
    rows.scan(fmt::format("sorting by '{}'", column.name), progress, [&](const Config& config) {
        configs.add(config);
        keys.push_back(forConfig(*rows.spec(), config, [&] { return column.value(config); }));
        return true;
    });
    std::vector<std::uint32_t> order = configs.canonicalOrder();
    const auto unknown = std::ranges::stable_partition(order, [&](std::uint32_t row) { return keys[row].has_value(); });
    std::stable_sort(order.begin(), unknown.begin(), [&](std::uint32_t a, std::uint32_t b) {
        progress.throwIfCancelled();
        return isBefore(*keys[descending ? b : a], *keys[descending ? a : b]);
    });
    return explicitRows(configs.reordered(order));
}

} // namespace

SortKey parseSortKey(std::string_view text)
{
    const std::size_t colon = std::min(text.find(':'), text.size());
    const std::string_view direction = text.substr(colon);
    if (!direction.empty() && direction != ":asc" && direction != ":desc")
        throw Error(fmt::format("a sort is COLUMN or COLUMN:desc, not '{}'", text));
    return {std::string(text.substr(0, colon)), direction == ":desc"};
}

Expression parseFilter(std::string_view text, const KernelSpec& spec, std::span<const Column> columns)
{
    return scopeWithColumns(spec, columns).bind(Expression::parse(text)).expression();
}

Rows filterRows(const Rows& rows, std::span<const Expression> filters, std::span<const Column> columns,
                const Progress& progress)
{
    if (filters.empty())
        return rows;
    if (std::ranges::all_of(filters, [&](const Expression& filter) { return readsOnlySpec(filter, *rows->spec()); }))
        return rows->filtered(filters, progress);
    return scanFiltered(*narrowedBeforeScan(rows, filters, progress), filters, columns, progress);
}

std::vector<Column> columnsNamed(std::span<const std::string> names, const KernelSpec& spec,
                                 std::span<const Column> columns)
{
    std::vector<Column> named;
    for (const std::string& name : names) {
        if (const auto column = std::ranges::find(columns, name, &Column::name); column != columns.end()) {
            named.push_back(*column);
        } else if (!spec.dimensionIndex(name)) {
            std::vector<std::string> known = dimensionNames(spec);
            std::ranges::transform(columns, std::back_inserter(known), &Column::name);
            throw Error(unknownNameMessage("column", name, known));
        }
    }
    return named;
}

Rows sortRows(const Rows& rows, const SortKey& key, std::span<const Column> columns, const Progress& progress)
{
    if (key.column.empty())
        return rows;
    if (const auto dimension = rows->spec()->dimensionIndex(key.column))
        return rows->sortedBy(*dimension, key.descending);
    const Column column = columnsNamed(std::span(&key.column, 1), *rows->spec(), columns)[0];
    return sortByColumn(*rows, column, key.descending, progress);
}

} // namespace ks
