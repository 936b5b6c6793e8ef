#pragma once

#include "core/space/row_source.h"

namespace ks {

struct PairCounts {
    /// The positions of the values that some row has, by ascending value.
    std::vector<std::uint32_t> xValues;
    std::vector<std::uint32_t> yValues;
    std::vector<Count> counts; ///< That of xValues[i] with yValues[j] is at `j * xValues.size() + i`.
};

/// The rows that have each pair of values of two dimensions. More than 2,048 values in use on a side is an Error.
PairCounts pairCounts(const Rows& rows, std::size_t x, std::size_t y, const Progress& progress = {});

/// One row for each spec key among `rows`, in the keys' canonical order. Its count() is the number of compiles that
/// a sweep needs at most, found without listing rows.
Rows specKeyRows(const Rows& rows, const Progress& progress = {});
/// Those of `rows` that have the same spec key as `config`.
Rows rowsOfSpecKey(const Rows& rows, const Config& config);

} // namespace ks
