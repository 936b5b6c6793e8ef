#include "app/gui/tiles/tile_canvas.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/tiles/map_colors.h"
#include "app/gui/tiles/tile_lines.h"
#include "core/tile/tile_text.h"

namespace ks::gui {
namespace {

constexpr double foldedAspect = 1.5;

std::int64_t floorDivide(std::int64_t dividend, std::int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

QString axisTitle(const PlanAxis& axis)
{
    return qs(axis.name + (axis.dynamic ? " (dynamic)" : ""));
}

QString subtitleOf(const TileMap& map)
{
    QStringList parts;
    for (const auto& [label, text] : summaryOf(map)) {
        if (label == "tiles" || label == "order")
            parts.append(qs(text));
    }
    return parts.join(" · ");
}

} // namespace

TileCanvas::TileCanvas(MapState& state) : MapCanvas(state)
{
    connect(&state, &MapState::sliceChanged, this, &TileCanvas::refresh);
}

void TileCanvas::setCaption(const QString& caption)
{
    m_caption = caption;
    refresh();
}

TileIndex TileCanvas::tileAt(CellPosition cell) const
{
    if (isFolded())
        return {cell.y * m_foldedColumns + cell.x};
    const Slice& slice = m_state.slice();
    TileIndex tile = slice.at;
    tile[slice.across] = cell.x;
    tile[slice.down] = cell.y;
    return tile;
}

std::optional<CellPosition> TileCanvas::cellOf(const Spot& spot) const
{
    const Slice& slice = m_state.slice();
    if (!spot.tile || !slice.contains(*spot.tile))
        return std::nullopt;
    CellPosition cell{(*spot.tile)[slice.across], (*spot.tile)[slice.down]};
    if (isFolded())
        cell = {(cell.x % m_foldedColumns + m_foldedColumns) % m_foldedColumns, floorDivide(cell.x, m_foldedColumns)};
    return view().bounds().contains(cell) ? std::optional(cell) : std::nullopt;
}

void TileCanvas::showMap()
{
    setTitle(!m_caption.isEmpty() ? m_caption : m_state.trace() ? tr("Traced tiles") : tr("Tiles"), subtitleOf(map()));

    const Slice& slice = m_state.slice();
    const std::vector<PlanAxis>& axes = launch().plan.axes;
    const IndexRange across = map().reachAlong(slice.across);
    const auto number = [](std::int64_t index) { return QString::number(index); };
    Content content{.source = [this, colors = MapColors(m_state, palette())](
                                  CellPosition cell) { return colors.ofPlace(tileAt(cell)); },
                    .columns = {axisTitle(axes[slice.across]) + " →", number},
                    .outlinesGroups = launch().planesPerCube > 1};
    m_foldedColumns =
        launch().rank() == 1 ? Folding(across.size(), 1, foldedAspect, launch().blockPlanes).columns() : 0;
    if (const std::int64_t columns = m_foldedColumns; isFolded()) {
        content.bounds = {{0, columns}, {floorDivide(across.begin, columns), floorDivide(across.end - 1, columns) + 1}};
        content.columns.label = [](std::int64_t x) { return QString("+%1").arg(x); };
        content.rows.label = [columns](std::int64_t y) { return QString::number(y * columns); };
    } else {
        content.bounds = {across, map().reachAlong(slice.down)};
        content.rows = {"← " + axisTitle(axes[slice.down]), number};
    }
    setContent(std::move(content));
}

Spot TileCanvas::spotAt(CellPosition cell) const
{
    return m_state.spotOf(tileAt(cell));
}

QString TileCanvas::labelAt(CellPosition cell) const
{
    const std::optional<Turn> turn = spotAt(cell).turn;
    return turn ? QString::number(turn->plane) : QString();
}

void TileCanvas::paintOverlay(QPainter& painter) const
{
    paintTileLines(painter, *this, m_state);
    MapCanvas::paintOverlay(painter);
}

} // namespace ks::gui
