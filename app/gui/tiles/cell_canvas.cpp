#include "app/gui/tiles/cell_canvas.h"

#include "app/gui/common/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPaintEngine>
#include <QPainter>

#include <bit>
#include <cmath>

namespace ks::gui {
namespace {

constexpr int padding = 8;
constexpr int rulerGap = 6;
constexpr double zoomStep = 1.5;

/// The indices to label: multiples of `unit` by a power of two, at least `spacing` pixels apart.
std::vector<std::int64_t> ticks(IndexRange visible, std::int64_t unit, double cellSize, double spacing)
{
    const double units = std::min(std::ceil(spacing / cellSize / static_cast<double>(unit)), 0x1p60);
    const std::int64_t step = unit * static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(units)));
    std::vector<std::int64_t> indices;
    for (std::int64_t index = visible.begin / step * step; index < visible.end; index += step)
        indices.push_back(index);
    return indices;
}

} // namespace

CellCanvas::CellCanvas(QWidget* parent) : QWidget(parent)
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(120, 64);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void CellCanvas::zoom(double factor)
{
    const std::optional<CellPosition> picked = pickedCell();
    const QPointF anchor = picked ? m_view.boxOf(*picked).center() : QPointF(-1, -1);
    changeView([&](CellView& view) { view.zoom(factor, cellArea().contains(anchor) ? anchor : cellArea().center()); });
}

void CellCanvas::showAll()
{
    changeView(&CellView::showAll);
}

void CellCanvas::setTitle(const QString& title, const QString& subtitle)
{
    m_title = title;
    m_subtitle = subtitle;
    setAccessibleName(title);
    setAccessibleDescription(subtitle);
    update();
}

void CellCanvas::setContent(Content content)
{
    m_content = std::move(content);
    changeView([this](CellView& view) {
        view.setBounds(m_content.bounds);
        view.setArea(cellArea());
    });
}

void CellCanvas::changeView(const std::function<void(CellView&)>& change)
{
    change(m_view);
    m_samples.reset();
    update();
}

QFont CellCanvas::smallFont() const
{
    QFont small = font();
    small.setPointSizeF(fontInfo().pointSizeF() * 0.85);
    return small;
}

QRectF CellCanvas::cellArea() const
{
    const QFontMetrics metrics(smallFont());
    QRectF area = rect().adjusted(padding, padding + fontMetrics().height(), -padding, -padding);
    if (const Ruler& rows = m_content.rows; rows.label) {
        const int widest = std::max({metrics.horizontalAdvance(rows.label(m_content.bounds.rows.begin)),
                                     metrics.horizontalAdvance(rows.label(m_content.bounds.rows.end - 1))});
        area.adjust(widest + rulerGap + (rows.name.isEmpty() ? 0 : metrics.height()), 0, 0, 0);
    }
    if (const Ruler& columns = m_content.columns; columns.label)
        area.adjust(0, metrics.height() * (columns.name.isEmpty() ? 1 : 2) + rulerGap / 2.0, 0, 0);
    return area;
}

void CellCanvas::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        refresh();
    QWidget::changeEvent(event);
}

void CellCanvas::resizeEvent(QResizeEvent*)
{
    changeView([this](CellView& view) { view.setArea(cellArea()); });
}

void CellCanvas::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintFrame(painter);
    if (m_content.bounds.isEmpty())
        return;
    if (!m_samples)
        m_samples.emplace(m_view, m_content.source);

    painter.setFont(smallFont());
    paintRulers(painter);
    m_samples->paintLitBars(painter, palette());
    if (!m_view.isZoomed() || painter.paintEngine()->type() == QPaintEngine::Raster)
        return paintPicture(painter);
    // Qt's SVG writer cannot clip, so a picture that goes on past its frame is written as an image.
    QImage image(size() * 2, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(2);
    image.fill(Qt::transparent);
    QPainter imagePainter(&image);
    imagePainter.setFont(painter.font());
    paintPicture(imagePainter);
    imagePainter.end();
    painter.drawImage(rect(), image);
}

void CellCanvas::paintPicture(QPainter& painter) const
{
    painter.setClipRect(m_view.picture().adjusted(0, 0, 1, 1));
    m_samples->paintCells(painter, palette());
    if (m_content.outlinesGroups)
        m_samples->paintGroupOutlines(painter, palette());
    paintLabels(painter);
    paintOverlay(painter);
}

void CellCanvas::paintFrame(QPainter& painter) const
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().color(hasFocus() ? QPalette::Highlight : QPalette::Mid));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);

    QRect line(padding, padding / 2, width() - 2 * padding, fontMetrics().height());
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(line, Qt::AlignVCenter, m_title);
    line.setLeft(line.left() + QFontMetrics(bold).horizontalAdvance(m_title) + padding);
    painter.setFont(font());
    painter.setPen(toneColor(Tone::Muted, palette()));
    painter.drawText(line, Qt::AlignVCenter, fontMetrics().elidedText(m_subtitle, Qt::ElideRight, line.width()));
    painter.restore();
}

void CellCanvas::paintRulers(QPainter& painter) const
{
    const QFontMetrics metrics = painter.fontMetrics();
    const QRectF picture = m_view.picture();
    const CellBounds visible = m_view.visible();
    const double line = metrics.height();
    painter.setPen(toneColor(Tone::Muted, palette()));
    if (const Ruler& ruler = m_content.columns; ruler.label) {
        const double spacing = metrics.horizontalAdvance(ruler.label(visible.columns.end)) + 12;
        const double top = picture.top() - line - rulerGap / 2.0;
        for (const std::int64_t x : ticks(visible.columns, ruler.unit, m_view.cellSize().width(), spacing)) {
            if (const QRectF box = m_view.boxOf({x, 0}); box.right() >= picture.left()) {
                const double center =
                    (std::max(box.left(), picture.left()) + std::min(box.right(), picture.right())) / 2;
                painter.drawText(QRectF(center - spacing, top, 2 * spacing, line), Qt::AlignCenter, ruler.label(x));
            }
        }
        painter.drawText(QRectF(picture.left(), top - line, width(), line), Qt::AlignVCenter, ruler.name);
    }
    if (const Ruler& ruler = m_content.rows; ruler.label) {
        const double right = picture.left() - rulerGap;
        for (const std::int64_t y : ticks(visible.rows, ruler.unit, m_view.cellSize().height(), line * 1.3)) {
            if (const QRectF box = m_view.boxOf({0, y}); box.bottom() >= picture.top()) {
                const double middle =
                    (std::max(box.top(), picture.top()) + std::min(box.bottom(), picture.bottom())) / 2;
                const double center = std::max(middle, picture.top() + line / 3);
                painter.drawText(QRectF(0, center - line, right, 2 * line), Qt::AlignRight | Qt::AlignVCenter,
                                 ruler.label(y));
            }
        }
        painter.save();
        painter.translate(picture.left() - cellArea().left() + padding / 2.0, picture.top());
        painter.rotate(-90);
        painter.drawText(QRectF(-height(), 0, height(), line), Qt::AlignRight | Qt::AlignVCenter, ruler.name);
        painter.restore();
    }
}

void CellCanvas::paintLabels(QPainter& painter) const
{
    const QFontMetrics metrics = painter.fontMetrics();
    const bool isWide = m_content.bounds.aspect > 1;
    if (m_view.cellSize().height() < metrics.height() * (isWide ? 1 : 2.2))
        return;
    m_samples->forEach([&](CellPosition position, const Cell& cell, const QRectF& box) {
        const QString label = labelAt(position);
        if (metrics.horizontalAdvance(label) + 4 > box.width())
            return;
        // In square cells the middle belongs to the path and the patterns.
        const bool isCentered = isWide && cell.pattern == Pattern::None;
        painter.setPen(textColorOn(cell.color));
        painter.drawText(box.adjusted(3, 1, -1, 0), isCentered ? Qt::AlignCenter : Qt::AlignLeft | Qt::AlignTop, label);
    });
}

std::optional<CellPosition> CellCanvas::cellUnder(QPointF point) const
{
    const CellPosition cell = m_view.cellAt(point);
    return cellArea().contains(point) && m_content.bounds.contains(cell) ? std::optional(cell) : std::nullopt;
}

void CellCanvas::wheelEvent(QWheelEvent* event)
{
    changeView(
        [event](CellView& view) { view.zoom(std::pow(zoomStep, event->angleDelta().y() / 120.0), event->position()); });
    hoverAt(cellUnder(event->position()));
}

void CellCanvas::mousePressEvent(QMouseEvent* event)
{
    m_dragPoint = event->position();
}

void CellCanvas::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF moved = event->position() - m_dragPoint;
    m_isDragging = event->buttons() && (m_isDragging || moved.manhattanLength() >= QApplication::startDragDistance());
    if (!m_isDragging)
        return hoverAt(cellUnder(event->position()));
    m_dragPoint = event->position();
    setCursor(Qt::ClosedHandCursor);
    changeView([moved](CellView& view) { view.pan(moved); });
}

void CellCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    unsetCursor();
    const std::optional<CellPosition> cell = cellUnder(event->position());
    if (!std::exchange(m_isDragging, false) && cell && event->button() == Qt::LeftButton)
        pickAt(*cell);
}

void CellCanvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    changeView([event](CellView& view) { view.zoom(4, event->position()); });
}

void CellCanvas::leaveEvent(QEvent*)
{
    hoverAt({});
}

void CellCanvas::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoom(zoomStep);
    case Qt::Key_Minus: return zoom(1 / zoomStep);
    case Qt::Key_0: return showAll();
    case Qt::Key_Left: return movePick(-1, 0);
    case Qt::Key_Right: return movePick(1, 0);
    case Qt::Key_Up: return movePick(0, -1);
    case Qt::Key_Down: return movePick(0, 1);
    default: QWidget::keyPressEvent(event);
    }
}

void CellCanvas::movePick(std::int64_t right, std::int64_t down)
{
    const std::optional<CellPosition> picked = pickedCell();
    CellPosition next = picked ? CellPosition{picked->x + right, picked->y + down} : CellPosition();
    // Steps over the gaps between folded rows, but not along a whole empty row.
    constexpr int widestGap = 10'000;
    for (int i = 0; i < widestGap && m_content.bounds.contains(next); ++i, next = {next.x + right, next.y + down}) {
        if (m_content.source(next).pattern != Pattern::Absent)
            return pickAt(next);
    }
}

} // namespace ks::gui
