#pragma once

#include "app/gui/tiles/cell.h"
#include "app/gui/tiles/cell_view.h"

#include <QImage>

namespace ks::gui {

using CellSource = std::function<Cell(CellPosition)>;

/// The cells in view. Where they are smaller than a pixel or two, one stands for its neighbours, so that the cost of a
/// picture follows its size on screen and never the number of cells.
class CellSamples {
public:
    CellSamples(const CellView& view, const CellSource& source);

    static bool hasOutlines(const CellView& view);
    void paintCells(QPainter& painter, const QPalette& palette) const;
    void paintGroupOutlines(QPainter& painter, const QPalette& palette) const;
    /// Bars beside the picture, over the columns and rows that have a lit cell.
    void paintLitBars(QPainter& painter, const QPalette& palette) const;
    /// Calls `visit(position, cell, box)` for each sample that is not absent.
    void forEach(const std::function<void(CellPosition, const Cell&, const QRectF&)>& visit) const;

private:
    /// Every stride-th index along one side.
    struct Side {
        Side(IndexRange visible, double cellSize, double sampleSize);

        std::int64_t at(int sample) const { return first + sample * stride; }

        std::int64_t stride;
        std::int64_t first;
        int count;
    };

    const Cell& sample(int column, int row) const;
    QRectF boxOf(int column, int row) const;
    void paintBorders(QPainter& painter, const QColor& color, bool (*parts)(const Cell&, const Cell&)) const;

    CellView m_view;
    Side m_columns;
    Side m_rows;
    std::vector<int> m_lefts; ///< Of each sample, and then the far edge.
    std::vector<int> m_tops;
    std::vector<Cell> m_cells; ///< Empty where cells are too small for outlines.
    QImage m_image;
    std::vector<bool> m_litColumns;
    std::vector<bool> m_litRows;
};

} // namespace ks::gui
