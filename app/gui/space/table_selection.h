#pragma once

#include "core/space/selection.h"

namespace ks::gui {

/// What clicks and keys make of a table's selection: ranges of its rows, which cost the same at any size.
class TableSelection {
public:
    /// Takes a selection that was made elsewhere, or whose rows have moved. It has no ranges until it is edited.
    void adopt(Rows selected);
    void forgetRanges() { m_ranges.reset(); }

    void selectOnly(const Rows& rows, const Count& row);
    /// Selects from the row last picked to this one, in place of the last such stretch.
    void extendTo(const Rows& rows, const Count& row);
    void toggle(const Rows& rows, const Count& row);

    const Rows& selected() const { return m_selected; }
    bool contains(const Count& row, const Config& config) const;

private:
    void findRanges(const Rows& rows);

    Rows m_selected;
    std::optional<std::vector<RowRange>> m_ranges;
    Count m_anchor;
};

} // namespace ks::gui
