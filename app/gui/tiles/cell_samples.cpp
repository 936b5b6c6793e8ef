#include "app/gui/tiles/cell_samples.h"

#include "app/gui/common/theme.h"

#include <QPaintEngine>
#include <QPainter>

#include <cmath>

namespace ks::gui {
namespace {

constexpr double mostSamples = 80'000;
constexpr double smallestPatternedCell = 8;
constexpr double smallestOutlinedCell = 6;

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
    for (int column = 0; column <= m_columns.count; ++column)
        m_lefts.push_back(qRound(view.boxOf({m_columns.at(column), 0}).left()));
    for (int row = 0; row <= m_rows.count; ++row)
        m_tops.push_back(qRound(view.boxOf({0, m_rows.at(row)}).top()));

    const bool keepsCells = hasOutlines(view);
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

bool CellSamples::hasOutlines(const CellView& view)
{
    return shortSide(view) >= std::max(smallestOutlinedCell, sampleSize(view));
}

const Cell& CellSamples::sample(int column, int row) const
{
    static const Cell absent;
    const bool isSampled = column >= 0 && row >= 0 && column < m_columns.count && row < m_rows.count;
    return isSampled ? m_cells[row * m_columns.count + column] : absent;
}

QRectF CellSamples::boxOf(int column, int row) const
{
    return {QPoint(m_lefts[column], m_tops[row]), QPoint(m_lefts[column + 1], m_tops[row + 1])};
}

void CellSamples::forEach(const std::function<void(CellPosition, const Cell&, const QRectF&)>& visit) const
{
    for (int row = 0; row < m_rows.count && !m_cells.empty(); ++row) {
        for (int column = 0; column < m_columns.count; ++column) {
            if (const Cell& cell = sample(column, row); cell.pattern != Pattern::Absent)
                visit({m_columns.at(column), m_rows.at(row)}, cell, boxOf(column, row));
        }
    }
}

void CellSamples::paintCells(QPainter& painter, const QPalette& palette) const
{
    if (m_image.isNull())
        return;
    // A viewer would blur an image that a vector drawing scales up.
    if (!m_cells.empty() && painter.paintEngine()->type() != QPaintEngine::Raster)
        forEach([&](CellPosition, const Cell& cell, const QRectF& box) { painter.fillRect(box, QColor(cell.color)); });
    else
        painter.drawImage(boxOf(0, 0) | boxOf(m_columns.count - 1, m_rows.count - 1), m_image);

    // Lines that suit large cells would drown small ones.
    QColor lineColor = strokePen(Stroke::Cell, palette).color();
    lineColor.setAlpha(std::clamp(qRound(2 * shortSide(m_view)), lineColor.alpha(), 85));
    paintBorders(painter, lineColor, [](const Cell& a, const Cell& b) {
        return a.pattern != Pattern::Absent || b.pattern != Pattern::Absent;
    });
    if (shortSide(m_view) < smallestPatternedCell)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    forEach([&](CellPosition, const Cell& cell, const QRectF& box) {
        if (cell.pattern != Pattern::None)
            paintPattern(painter, box.adjusted(1, 1, 0, 0), cell, palette);
    });
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void CellSamples::paintGroupOutlines(QPainter& painter, const QPalette& palette) const
{
    paintBorders(painter, strokePen(Stroke::Group, palette).color(),
                 [](const Cell& a, const Cell& b) { return a.group != b.group; });
}

void CellSamples::paintBorders(QPainter& painter, const QColor& color, bool (*parts)(const Cell&, const Cell&)) const
{
    if (m_cells.empty())
        return;
    // Borders that continue each other are drawn as one.
    const auto paintRuns = [&](int length, const auto& hasBorder, const auto& runOf) {
        for (int start = 0, end = 0; start < length; start = end + 1) {
            for (end = start; end < length && hasBorder(end);)
                ++end;
            if (end > start)
                painter.fillRect(runOf(start, end), color);
        }
    };
    for (int column = 0; column <= m_columns.count; ++column) {
        paintRuns(
            m_rows.count, [&](int row) { return parts(sample(column - 1, row), sample(column, row)); },
            [&](int start, int end) { return QRect(m_lefts[column], m_tops[start], 1, m_tops[end] - m_tops[start]); });
    }
    for (int row = 0; row <= m_rows.count; ++row) {
        paintRuns(
            m_columns.count, [&](int column) { return parts(sample(column, row - 1), sample(column, row)); },
            [&](int start, int end) { return QRect(m_lefts[start], m_tops[row], m_lefts[end] - m_lefts[start], 1); });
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
