#pragma once

#include <QPalette>

#include <optional>

class QPainter;
class QPen;

namespace ks::gui {

/// Drawn over a cell's colour, so that no state rests on colour alone.
enum class Pattern : std::uint8_t { Absent, None, Missed, Repeated, OutOfRange, Masked, PartlyMasked, OffPlan };

struct Cell {
    QRgb color = 0;
    Pattern pattern = Pattern::Absent;
    bool isLit = false; ///< The rulers show which rows and columns have such cells.
    /// An outline runs between cells of different groups.
    std::optional<std::uint64_t> group;
};

/// For a state that takes the place of the colouring.
Cell patternedCell(Pattern pattern, const QPalette& palette);
void paintPattern(QPainter& painter, const QRectF& box, const Cell& cell, const QPalette& palette);

enum class Stroke { Cell, Group, Block, Path, Ragged };
QPen strokePen(Stroke stroke, const QPalette& palette);

} // namespace ks::gui
