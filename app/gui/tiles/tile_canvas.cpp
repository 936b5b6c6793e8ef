#include "app/gui/tiles/tile_canvas.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/common/theme.h"
#include "app/gui/tiles/map_colours.h"
#include "core/tile/tile_text.h"

#include <QPainter>
#include <QPainterPath>

namespace ks::gui {
namespace {

constexpr double smallestOutlinedBlock = 10;
constexpr double smallestBlockOnPath = 12;
/// How many masked turns the path steps over, and how many tiles of one cube stand out.
constexpr std::uint64_t longestSkip = 16;
constexpr std::uint64_t mostHighlightedTurns = 1024;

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

/// The share of its last tile that an axis fills.
double lastTileShare(const PlanAxis& axis)
{
    return axis.extent % axis.tile == 0 ? 1
                                        : static_cast<double>(axis.extent % axis.tile) / static_cast<double>(axis.tile);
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
    Content content{.source = [this, colours = MapColours(m_state, palette())](
                                  CellPosition cell) { return colours.ofPlace(tileAt(cell)); },
                    .columns = {axisTitle(axes[slice.across]) + " →", number},
                    .outlinesGroups = launch().planesPerCube > 1};
    m_foldedColumns = launch().rank() == 1 ? Folding(across.size(), 1, 1, launch().blockPlanes).columns() : 0;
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

CellPosition TileCanvas::blockShape() const
{
    const auto along = [this](std::size_t axis) { return static_cast<std::int64_t>(launch().plan.axes[axis].block); };
    return {along(m_state.slice().across), isFolded() ? 1 : along(m_state.slice().down)};
}

void TileCanvas::paintOverlay(QPainter& painter) const
{
    paintRaggedEdges(painter);
    paintBlocks(painter);
    if (m_state.style().showsPath && !isFolded())
        paintPath(painter);
    paintSpotCube(painter);
    paintTinyFaults(painter);
    MapCanvas::paintOverlay(painter);
}

void TileCanvas::paintRaggedEdges(QPainter& painter) const
{
    const Slice& slice = m_state.slice();
    const auto tiles = [this](std::size_t axis) { return static_cast<std::int64_t>(launch().tiles[axis]); };
    const auto shade = [&](std::size_t axis, QRectF last) {
        const double share = lastTileShare(launch().plan.axes[axis]);
        const bool isAcross = axis == slice.across;
        last.adjust(isAcross ? last.width() * share : 0, isAcross ? 0 : last.height() * share, 0, 0);
        last &= QRectF(rect());
        if (share == 1 || last.isEmpty())
            return;
        QColor veil = palette().color(QPalette::Base);
        veil.setAlphaF(0.7F);
        painter.fillRect(last, veil);
        painter.setPen(strokePen(Stroke::Ragged, palette()));
        painter.drawLine(last.topLeft(), isAcross ? last.bottomLeft() : last.topRight());
    };
    if (!isFolded()) {
        shade(slice.across, view().boxOf({tiles(slice.across) - 1, 0}, 1, tiles(slice.down)));
        shade(slice.down, view().boxOf({0, tiles(slice.down) - 1}, tiles(slice.across), 1));
    } else if (const auto last = cellOf({.tile = TileIndex{tiles(0) - 1}})) {
        shade(0, view().boxOf(*last));
    }
}

void TileCanvas::paintBlocks(QPainter& painter) const
{
    const auto [columns, rows] = blockShape();
    const QRectF block = view().boxOf({}, columns, rows);
    // Where a cube is a block, the cubes' outlines show them as long as they show at all.
    const bool areCubes = launch().blockPlanes == launch().planesPerCube;
    if (launch().blockPlanes == 1 || std::min(block.width(), block.height()) < smallestOutlinedBlock ||
        (isFolded() && m_foldedColumns % columns != 0)) {
        return;
    }
    painter.setPen(strokePen(areCubes ? Stroke::Group : Stroke::Block, palette()));
    const CellBounds visible = view().visible();
    const QRectF picture = view().picture();
    for (std::int64_t x = visible.columns.begin / columns * columns; x <= visible.columns.end; x += columns)
        painter.drawLine(QLineF(0, picture.top(), 0, picture.bottom()).translated(view().boxOf({x, 0}).left(), 0));
    for (std::int64_t y = visible.rows.begin / rows * rows; y <= visible.rows.end; y += rows)
        painter.drawLine(QLineF(picture.left(), 0, picture.right(), 0).translated(0, view().boxOf({0, y}).top()));
}

std::optional<CellPosition> TileCanvas::nextOnPath(Turn turn) const
{
    const std::uint64_t size = launch().blockPlanes;
    for (std::uint64_t skipped = 0; skipped <= longestSkip; ++skipped) {
        turn = turn.step + 1 < map().stepsOf(turn.plane) ? Turn{turn.plane, turn.step + 1} : Turn{turn.plane + size};
        if (turn.plane >= launch().planes)
            break;
        if (const Take take = map().takeAt(turn); take.state == TakeState::Taken)
            return cellOf({.tile = take.tile});
    }
    return std::nullopt;
}

void TileCanvas::paintPath(QPainter& painter) const
{
    const auto [columns, rows] = blockShape();
    const QSizeF block = view().boxOf({}, columns, rows).size();
    if (std::min(block.width(), block.height()) < smallestBlockOnPath)
        return;
    const CellBounds visible = view().visible();
    QList<QLineF> steps;
    QList<QLineF> jumps;
    for (std::int64_t y = (visible.rows.begin / rows - 1) * rows; y < visible.rows.end + rows; y += rows) {
        for (std::int64_t x = (visible.columns.begin / columns - 1) * columns; x < visible.columns.end + columns;
             x += columns) {
            const TileIndex tile = tileAt({x, y});
            const auto turn = launch().contains(tile) ? map().holdingOf(tile).first : std::nullopt;
            if (const auto next = turn ? nextOnPath(*turn) : std::nullopt) {
                const bool isStep = std::abs(next->x - x) <= columns && std::abs(next->y - y) <= rows;
                (isStep ? steps : jumps)
                    .append(
                        {view().boxOf({x, y}, columns, rows).center(), view().boxOf(*next, columns, rows).center()});
            }
        }
    }
    QPen pen = strokePen(Stroke::Path, palette());
    painter.setPen(pen);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QLineF& line : steps) {
        // Filling is many times faster than stroking, and nearly every step is level or upright.
        if (line.dx() == 0 || line.dy() == 0)
            painter.fillRect(QRectF(line.p1(), line.p2()).normalized().toRect().adjusted(0, 0, 2, 2), pen.color());
        else
            painter.drawLine(line);
    }
    painter.setPen(QPen(QColor(255, 255, 255, 90), 0));
    painter.drawLines(jumps);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void TileCanvas::paintSpotCube(QPainter& painter) const
{
    const std::optional<Turn>& turn = m_state.spot().turn;
    const std::uint64_t takers = launch().planesPerCube;
    if (!turn || takers * launch().steps == 1 || takers * launch().steps > mostHighlightedTurns)
        return;
    QRegion region;
    for (std::uint64_t i = 0; i < takers * launch().steps; ++i) {
        const auto cell = cellOf(m_state.spotOf(Turn{turn->plane / takers * takers + i % takers, i / takers}));
        if (cell && view().visible().contains(*cell))
            region += view().boxOf(*cell).toRect();
    }
    QPainterPath outline;
    outline.addRegion(region);
    painter.strokePath(outline.simplified(), QPen(palette().base(), 4));
    painter.strokePath(outline.simplified(), QPen(toneColor(Tone::Accent, palette()), 2));
}

void TileCanvas::paintTinyFaults(QPainter& painter) const
{
    constexpr double dot = 4;
    if (std::min(view().cellSize().width(), view().cellSize().height()) >= dot)
        return;
    const MapColours colours(m_state, palette());
    painter.setClipRect(view().picture().adjusted(-dot, -dot, dot, dot));
    for (const TileIndex& tile : map().faultyTiles()) {
        if (const auto cell = cellOf({.tile = tile}); cell && view().visible().contains(*cell)) {
            const QPointF center = view().boxOf(*cell).center();
            painter.fillRect(QRectF(center - QPointF(dot, dot) / 2, QSizeF(dot, dot)),
                             QColor(colours.ofPlace(tile).color));
        }
    }
}

} // namespace ks::gui
