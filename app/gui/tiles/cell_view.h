#pragma once

#include "core/tile/tile_map.h"

#include <QRectF>

namespace ks::gui {

struct CellPosition {
    std::int64_t x = 0;
    std::int64_t y = 0;
};

struct CellBounds {
    IndexRange columns;
    IndexRange rows;
    double aspect = 1; ///< A cell's width over its height.

    bool isEmpty() const { return columns.size() <= 0 || rows.size() <= 0; }
    bool contains(CellPosition cell) const;
    bool operator==(const CellBounds&) const = default;
};

/// Maps cells to pixels, from all of them down to one. Cells keep their shape unless that leaves only a sliver.
class CellView {
public:
    const CellBounds& bounds() const { return m_bounds; }
    /// New bounds show whole.
    void setBounds(const CellBounds& bounds);
    void setArea(const QRectF& area);

    QSizeF cellSize() const { return m_cellSize; }
    QRectF boxOf(CellPosition first, std::int64_t columns = 1, std::int64_t rows = 1) const;
    CellPosition cellAt(QPointF point) const;
    /// The part of the area that cells cover, and those cells.
    QRectF picture() const;
    CellBounds visible() const;

    bool isZoomed() const { return m_zoom > 1; }
    void zoom(double factor, QPointF anchor);
    void showAll();
    void pan(QPointF pixels);
    /// Pans just enough to show the cell.
    void reveal(CellPosition cell);
    /// Centres the cell, close enough to make it out.
    void closeIn(CellPosition cell);

private:
    QPointF coordinatesOf(QPointF point) const;
    void settle();

    CellBounds m_bounds;
    QRectF m_area{0, 0, 1, 1};
    double m_zoom = 1;
    QPointF m_center; ///< In cells.
    QSizeF m_cellSize{1, 1};
};

} // namespace ks::gui
