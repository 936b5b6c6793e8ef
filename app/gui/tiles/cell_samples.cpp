#include "app/gui/tiles/cell_samples.h"

#include "app/gui/common/theme.h"

#include <QPainter>

#include <cmath>

namespace ks::gui {
namespace {

constexpr double mostSamples = 80'000;
constexpr double smallestDetailedCell = 8;
constexpr double smallestOutlinedCell = 5;

double sampleSize(const CellView& view)
{
    const QRectF picture = view.picture();
    return std::max(std::sqrt(picture.width() * picture.height() / mostSamples), 1.0);
}

double shortSide(const CellView& view)
{
    return std::min(view.cellSize().width(), view.cellSize().height());
}

} // namespace

CellSamples::Side::Side(IndexRange visible, double cellSize, double sampleSize)
    // An odd stride keeps the samples from falling in step with blocks and cubes, whose sizes are mostly powers of two.
    : stride(static_cast<std::int64_t>(std::ceil(sampleSize / cellSize)) | 1),
      // Samples stay on multiples of the stride, so that panning does not make them flicker.
      first(visible.begin - (visible.begin % stride + stride) % stride),
      count(static_cast<int>(divideRoundingUp(std::max<std::int64_t>(visible.end - first, 0), stride)))
{}

CellSamples::CellSamples(const CellView& view, const CellSource& source)
    : m_view(view), m_columns(view.visible().columns, view.cellSize().width(), sampleSize(view)),
      m_rows(view.visible().rows, view.cellSize().height(), sampleSize(view)),
      m_image(m_columns.count, m_rows.count, QImage::Format_ARGB32_Premultiplied), m_litColumns(m_columns.count),
      m_litRows(m_rows.count)
{
    const bool keepsCells = shortSide(view) >= smallestOutlinedCell;
    const CellBounds& bounds = view.bounds();
    for (int row = 0; row < m_rows.count; ++row) {
        auto* pixels = reinterpret_cast<QRgb*>(m_image.scanLine(row));
        const std::int64_t y = std::max(m_rows.at(row), bounds.rows.begin);
        for (int column = 0; column < m_columns.count; ++column) {
            const Cell cell = source({std::max(m_columns.at(column), bounds.columns.begin), y});
            pixels[column] = cell.color;
            if (cell.isLit)
                m_litColumns[column] = m_litRows[row] = true;
            if (keepsCells)
                m_cells.push_back(cell);
        }
    }
}

bool CellSamples::isDetailed() const
{
    return shortSide(m_view) >= smallestDetailedCell;
}

QRectF CellSamples::boxOf(int column, int row) const
{
    return m_view.boxOf({m_columns.at(column), m_rows.at(row)}, m_columns.stride, m_rows.stride);
}

void CellSamples::forEach(const std::function<void(CellPosition, const Cell&, const QRectF&)>& visit) const
{
    for (int row = 0; row < m_rows.count && !m_cells.empty(); ++row) {
        for (int column = 0; column < m_columns.count; ++column) {
            if (const Cell& cell = sample(column, row); cell.mark != Mark::Absent)
                visit({m_columns.at(column), m_rows.at(row)}, cell, boxOf(column, row).adjusted(1, 1, 0, 0));
        }
    }
}

void CellSamples::paintCells(QPainter& painter, const QPalette& palette) const
{
    if (!isDetailed()) {
        painter.drawImage(boxOf(0, 0) | boxOf(m_columns.count - 1, m_rows.count - 1), m_image);
        return;
    }
    forEach(
        [&](CellPosition, const Cell& cell, const QRectF& box) { painter.fillRect(box.toRect(), QColor(cell.color)); });
    painter.setRenderHint(QPainter::Antialiasing, shortSide(m_view) >= 1.5 * smallestDetailedCell);
    forEach([&](CellPosition, const Cell& cell, const QRectF& box) {
        if (cell.mark != Mark::None)
            paintMark(painter, box, cell, palette);
    });
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void CellSamples::paintGroupOutlines(QPainter& painter, const QPalette& palette) const
{
    const auto groupAt = [this](int column, int row) {
        const bool isSampled = column >= 0 && row >= 0 && column < m_columns.count && row < m_rows.count;
        return isSampled ? sample(column, row).group : std::nullopt;
    };
    const QColor color = strokePen(Stroke::Group, palette).color();
    for (int row = 0; row <= m_rows.count && !m_cells.empty(); ++row) {
        for (int column = 0; column <= m_columns.count; ++column) {
            const QRect box = boxOf(column, row).toRect();
            if (groupAt(column, row) != groupAt(column - 1, row))
                painter.fillRect(box.x(), box.y(), 1, box.height() + 1, color);
            if (groupAt(column, row) != groupAt(column, row - 1))
                painter.fillRect(box.x(), box.y(), box.width() + 1, 1, color);
        }
    }
}

void CellSamples::paintLitBars(QPainter& painter, const QPalette& palette) const
{
    const QRectF picture = m_view.picture();
    const QColor color = toneColor(Tone::Accent, palette);
    for (int column = 0; column < m_columns.count; ++column) {
        if (const QRectF box = boxOf(column, 0); m_litColumns[column])
            painter.fillRect(QRectF(box.x(), picture.top() - 4, box.width(), 3) & picture.translated(0, -4), color);
    }
    for (int row = 0; row < m_rows.count; ++row) {
        if (const QRectF box = boxOf(0, row); m_litRows[row])
            painter.fillRect(QRectF(picture.left() - 4, box.y(), 3, box.height()) & picture.translated(-4, 0), color);
    }
}

} // namespace ks::gui
