#include "app/gui/tiles/cell_view.h"

#include <algorithm>
#include <cmath>

namespace ks::gui {
namespace {

constexpr double largestUnzoomedCell = 56;
constexpr double largestStretchedCell = 24;
constexpr double closeCell = 18;

double settledCenter(double center, IndexRange range, double shownCells)
{
    const auto begin = static_cast<double>(range.begin);
    const auto end = static_cast<double>(range.end);
    return shownCells >= end - begin ? (begin + end) / 2
                                     : std::min(std::max(center, begin + shownCells / 2), end - shownCells / 2);
}

IndexRange cover(double from, double to, IndexRange range)
{
    return {std::max(static_cast<std::int64_t>(std::floor(from)), range.begin),
            std::min(static_cast<std::int64_t>(std::ceil(to)), range.end)};
}

} // namespace

bool CellBounds::contains(CellPosition cell) const
{
    return cell.x >= columns.begin && cell.x < columns.end && cell.y >= rows.begin && cell.y < rows.end;
}

void CellView::setBounds(const CellBounds& bounds)
{
    if (std::exchange(m_bounds, bounds) != bounds)
        showAll();
}

void CellView::setArea(const QRectF& area)
{
    m_area = {area.topLeft(), area.size().expandedTo({1, 1})};
    settle();
}

QRectF CellView::boxOf(CellPosition first, std::int64_t columns, std::int64_t rows) const
{
    // Whole pixels keep the edges crisp.
    const auto corner = [this](std::int64_t x, std::int64_t y) {
        return QPointF(std::round(m_area.center().x() + (static_cast<double>(x) - m_center.x()) * m_cellSize.width()),
                       std::round(m_area.center().y() + (static_cast<double>(y) - m_center.y()) * m_cellSize.height()));
    };
    return {corner(first.x, first.y), corner(first.x + columns, first.y + rows)};
}

QPointF CellView::coordinatesOf(QPointF point) const
{
    const QPointF offset = point - m_area.center();
    return m_center + QPointF(offset.x() / m_cellSize.width(), offset.y() / m_cellSize.height());
}

CellPosition CellView::cellAt(QPointF point) const
{
    const QPointF at = coordinatesOf(point);
    return {static_cast<std::int64_t>(std::floor(at.x())), static_cast<std::int64_t>(std::floor(at.y()))};
}

QRectF CellView::picture() const
{
    return boxOf({m_bounds.columns.begin, m_bounds.rows.begin}, m_bounds.columns.size(), m_bounds.rows.size()) & m_area;
}

CellBounds CellView::visible() const
{
    const QPointF from = coordinatesOf(m_area.topLeft());
    const QPointF to = coordinatesOf(m_area.bottomRight());
    return {cover(from.x(), to.x(), m_bounds.columns), cover(from.y(), to.y(), m_bounds.rows)};
}

void CellView::zoom(double factor, QPointF anchor)
{
    const QPointF before = coordinatesOf(anchor);
    m_zoom *= factor;
    settle();
    m_center += before - coordinatesOf(anchor);
    settle();
}

void CellView::showAll()
{
    m_zoom = 1;
    settle();
}

void CellView::pan(QPointF pixels)
{
    m_center = coordinatesOf(m_area.center() - pixels);
    settle();
}

void CellView::reveal(CellPosition cell)
{
    const QRectF box = boxOf(cell);
    pan({std::max(m_area.left() - box.left(), 0.0) + std::min(m_area.right() - box.right(), 0.0),
         std::max(m_area.top() - box.top(), 0.0) + std::min(m_area.bottom() - box.bottom(), 0.0)});
}

void CellView::closeIn(CellPosition cell)
{
    if (const double side = std::min(m_cellSize.width(), m_cellSize.height()); side < closeCell / 2)
        m_zoom *= closeCell / side;
    m_center = {static_cast<double>(cell.x) + 0.5, static_cast<double>(cell.y) + 0.5};
    settle();
}

void CellView::settle()
{
    if (m_bounds.isEmpty())
        return;
    const double fillWidth = m_area.width() / static_cast<double>(m_bounds.columns.size());
    const double fillHeight = m_area.height() / static_cast<double>(m_bounds.rows.size());
    const double fit = std::min({fillWidth / m_bounds.aspect, fillHeight, largestUnzoomedCell / m_bounds.aspect});
    const double oneCell = std::min(m_area.width() / m_bounds.aspect, m_area.height());
    m_zoom = std::max(std::min(m_zoom, oneCell / fit), 1.0);
    m_cellSize = {std::max(fit * m_zoom * m_bounds.aspect, std::min(fillWidth / 3, largestStretchedCell)),
                  std::max(fit * m_zoom, std::min(fillHeight / 3, largestStretchedCell))};
    m_center = {settledCenter(m_center.x(), m_bounds.columns, m_area.width() / m_cellSize.width()),
                settledCenter(m_center.y(), m_bounds.rows, m_area.height() / m_cellSize.height())};
}

} // namespace ks::gui
