#pragma once

#include "core/space/column.h"
#include "core/space/row_source.h"

namespace ks {

struct SortKey {
    std::string column; ///< A dimension or a column; empty for canonical order.
    bool descending = false;

    bool operator==(const SortKey&) const = default;
};

/// Reads "COLUMN", "COLUMN:asc" or "COLUMN:desc".
SortKey parseSortKey(std::string_view text);

/// Parses a filter and checks it against the spec's names and the columns. Throws ExpressionError.
Expression parseFilter(std::string_view text, const KernelSpec& spec, std::span<const Column> columns);

/// What reads only the spec's names goes through the index; what reads other columns scans the rest, up to a limit.
Rows filterRows(const Rows& rows, std::span<const Expression> filters, std::span<const Column> columns,
                const Progress& progress = {});
/// The columns with these names, in this order, passing over dimensions. An unknown name is an Error.
std::vector<Column> columnsNamed(std::span<const std::string> names, const KernelSpec& spec,
                                 std::span<const Column> columns);
/// Stable over canonical order, rows without a value last. Sorting by a column scans, up to a limit.
Rows sortRows(const Rows& rows, const SortKey& key, std::span<const Column> columns, const Progress& progress = {});

} // namespace ks
