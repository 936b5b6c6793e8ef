#pragma once

#include "app/gui/tiles/cell_view.h"

namespace ks::gui {

/// Folds one long row of things, or several, into lines that fill a picture. A gap parts the rows.
class Folding {
public:
    Folding() = default;
    /// Lines hold a whole number of `unit`s where they can.
    Folding(std::uint64_t length, std::uint64_t rows, double aspect = 1, std::uint64_t unit = 1);

    CellBounds bounds() const;
    bool isFolded() const { return m_columns < m_length; }
    std::int64_t columns() const { return m_columns; }
    /// From one row's first line to the next one's.
    std::int64_t pitch() const { return m_pitch; }

    CellPosition cellOf(std::uint64_t number) const;
    /// Counts along the rows. Nothing in a gap or past a row's end.
    std::optional<std::uint64_t> numberAt(CellPosition cell) const;

private:
    std::int64_t m_length = 0;
    std::int64_t m_rows = 0;
    std::int64_t m_columns = 1;
    std::int64_t m_lines = 1;
    std::int64_t m_pitch = 1;
    double m_aspect = 1;
};

} // namespace ks::gui
