#include "app/gui/tiles/map_canvas.h"

#include "app/gui/common/theme.h"

#include <QPainter>

namespace ks::gui {

MapCanvas::MapCanvas(MapState& state) : m_state(state)
{
    connect(&state, &MapState::mapChanged, this, &MapCanvas::refresh);
    connect(&state, &MapState::styleChanged, this, &MapCanvas::refresh);
    connect(&state, &MapState::spotChanged, this, qOverload<>(&QWidget::update));
    connect(&state, &MapState::spotPicked, this, [this] {
        if (const auto cell = pickedCell(); cell && view().isZoomed())
            changeView([&cell](CellView& shown) { shown.reveal(*cell); });
    });
}

void MapCanvas::closeInOnPick()
{
    if (const auto cell = pickedCell())
        changeView([&cell](CellView& shown) { shown.closeIn(*cell); });
}

void MapCanvas::refresh()
{
    if (m_state.map())
        return showMap();
    setTitle({}, {});
    setContent({});
}

void MapCanvas::paintOverlay(QPainter& painter) const
{
    painter.setClipRect(view().picture().adjusted(-6, -6, 6, 6));
    if (const auto cell = pickedCell())
        paintRing(painter, *cell, palette().color(QPalette::Text));
    if (const auto cell = cellOf(m_state.spot()); cell && m_state.spot() != m_state.picked())
        paintRing(painter, *cell, toneColor(Tone::Accent, palette()));
}

void MapCanvas::hoverAt(std::optional<CellPosition> cell)
{
    m_state.hover(cell ? spotAt(*cell) : Spot());
}

void MapCanvas::pickAt(CellPosition cell)
{
    m_state.pick(spotAt(cell));
}

std::optional<CellPosition> MapCanvas::pickedCell() const
{
    return m_state.map() ? cellOf(m_state.picked()) : std::nullopt;
}

void MapCanvas::paintRing(QPainter& painter, CellPosition cell, const QColor& color) const
{
    QRectF box = view().boxOf(cell).translated(0.5, 0.5);
    const QPointF center = box.center();
    box.setSize(box.size().expandedTo({8, 8}));
    box.moveCenter(center);
    if (!box.intersects(rect()))
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(palette().base(), 4), QPen(color, 2)}) {
        painter.setPen(pen);
        painter.drawRoundedRect(box, 2, 2);
    }
}

} // namespace ks::gui
