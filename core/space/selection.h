#pragma once

#include "core/space/row_source.h"

namespace ks {

/// The rows from `first` up to, but not including, `end`.
struct RowRange {
    Count first;
    Count end;

    bool operator==(const RowRange&) const = default;
};

/// These rows of `rows`, in its order, of any number and never listed. Ranges may overlap and come in any order.
Rows selectRows(const Rows& rows, std::vector<RowRange> ranges);

} // namespace ks
