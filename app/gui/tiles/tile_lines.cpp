#include "app/gui/tiles/tile_lines.h"

#include "app/gui/common/theme.h"
#include "app/gui/tiles/map_colors.h"
#include "app/gui/tiles/tile_canvas.h"

#include <QPainter>

#include <set>

namespace ks::gui {
namespace {

constexpr double smallestOutlinedBlock = 10;
constexpr double smallestBlockOnPath = 10;
constexpr double smallestBlockOnBoldPath = 16;
constexpr double faultDot = 4;
constexpr std::uint64_t mostMaskedTurnsSkipped = 16;
constexpr std::uint64_t mostOutlinedTurns = 1024;

class TileLines {
public:
    TileLines(QPainter& painter, const TileCanvas& canvas, const MapState& state)
        : m_painter(painter), m_canvas(canvas), m_view(canvas.view()), m_palette(canvas.palette()), m_state(state),
          m_map(*state.map()), m_launch(m_map.launch()), m_visible(m_view.visible()),
          m_block{blockAlong(state.slice().across), canvas.isFolded() ? 1 : blockAlong(state.slice().down)},
          m_blockSide(std::min(boxOfBlock({}).width(), boxOfBlock({}).height()))
    {}

    void paintRaggedEdges() const
    {
        const Slice& slice = m_state.slice();
        const std::int64_t columns = tilesAlong(slice.across);
        if (!m_canvas.isFolded()) {
            const std::int64_t rows = tilesAlong(slice.down);
            veilPastEdge(slice.across, m_view.boxOf({columns - 1, 0}, 1, rows));
            veilPastEdge(slice.down, m_view.boxOf({0, rows - 1}, columns, 1));
        } else if (const auto last = cellOf(TileIndex{columns - 1})) {
            veilPastEdge(slice.across, m_view.boxOf(*last));
        }
    }

    void paintBlocks() const
    {
        // Where a cube is a block, this carries the cubes' outlines on to where tiles are too small for them.
        const bool areCubes = m_launch.blockPlanes == m_launch.planesPerCube;
        if (m_launch.blockPlanes == 1 || m_blockSide < smallestOutlinedBlock ||
            (areCubes && CellSamples::hasOutlines(m_view)) ||
            (m_canvas.isFolded() && m_view.bounds().columns.size() % m_block.x != 0)) {
            return;
        }
        m_painter.setPen(strokePen(areCubes ? Stroke::Group : Stroke::Block, m_palette));
        const QRectF picture = m_view.picture();
        const CellPosition first = firstVisibleBlock();
        for (std::int64_t x = first.x; x <= m_visible.columns.end; x += m_block.x)
            m_painter.drawLine(
                QLineF(0, picture.top(), 0, picture.bottom()).translated(m_view.boxOf({x, 0}).left(), 0));
        for (std::int64_t y = first.y; y <= m_visible.rows.end; y += m_block.y)
            m_painter.drawLine(QLineF(picture.left(), 0, picture.right(), 0).translated(0, m_view.boxOf({0, y}).top()));
    }

    void paintPath() const
    {
        if (!m_state.style().showsPath || m_canvas.isFolded() || m_blockSide < smallestBlockOnPath)
            return;
        QList<QLineF> steps;
        QList<QLineF> jumps;
        const CellPosition first = firstVisibleBlock();
        for (std::int64_t y = first.y - m_block.y; y - m_block.y < m_visible.rows.end; y += m_block.y) {
            for (std::int64_t x = first.x - m_block.x; x - m_block.x < m_visible.columns.end; x += m_block.x) {
                if (const auto next = nextOnPath({x, y})) {
                    const bool isStep = std::abs(next->x - x) / m_block.x + std::abs(next->y - y) / m_block.y == 1;
                    (isStep ? steps : jumps).append({boxOfBlock({x, y}).center(), boxOfBlock(*next).center()});
                }
            }
        }
        const bool isBold = m_blockSide >= smallestBlockOnBoldPath;
        QColor color = strokePen(Stroke::Path, m_palette).color();
        if (isBold)
            fillLines(steps, 4, strokePen(Stroke::Cell, m_palette).color());
        fillLines(steps, isBold ? 2 : 1, color);
        color.setAlpha(isBold ? 130 : 70);
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(QPen(color, 0));
        m_painter.drawLines(jumps);
        m_painter.setRenderHint(QPainter::Antialiasing, false);
    }

    void paintSpotCube() const
    {
        const std::optional<Turn>& turn = m_state.spot().turn;
        const std::uint64_t takers = m_launch.planesPerCube;
        const std::uint64_t turns = takers * m_launch.steps;
        if (!turn || turns == 1 || turns > mostOutlinedTurns)
            return;
        std::set<std::pair<std::int64_t, std::int64_t>> cells;
        for (std::uint64_t i = 0; i < turns; ++i) {
            if (const auto cell = cellOf(m_map.takeAt({turn->plane / takers * takers + i % takers, i / takers}).tile))
                cells.emplace(cell->x, cell->y);
        }
        QList<QLineF> edges;
        for (const auto& [x, y] : cells) {
            const QRectF box = m_view.boxOf({x, y});
            if (!cells.contains({x - 1, y}))
                edges.append({box.topLeft(), box.bottomLeft()});
            if (!cells.contains({x + 1, y}))
                edges.append({box.topRight(), box.bottomRight()});
            if (!cells.contains({x, y - 1}))
                edges.append({box.topLeft(), box.topRight()});
            if (!cells.contains({x, y + 1}))
                edges.append({box.bottomLeft(), box.bottomRight()});
        }
        fillLines(edges, 4, m_palette.color(QPalette::Base));
        fillLines(edges, 2, toneColor(Tone::Accent, m_palette));
    }

    /// Joins the tile that the spot's plane took to the one that its plan gives it.
    void paintDeparture() const
    {
        const auto& [turn, tile] = m_state.spot();
        const TraceMap* trace = m_state.trace();
        if (!trace || !turn || !trace->departs(turn->plane) || turn->step >= m_launch.steps)
            return;
        const auto taken = cellOf(tile);
        const auto planned = cellOf(trace->planned().takeAt(*turn).tile);
        if (!taken || !planned)
            return;
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(QPen(m_palette.text(), 2));
        m_painter.drawLine(m_view.boxOf(*planned).center(), m_view.boxOf(*taken).center());
        m_painter.drawEllipse(m_view.boxOf(*planned).center(), faultDot, faultDot);
        m_painter.setRenderHint(QPainter::Antialiasing, false);
    }

    void paintTinyFaults() const
    {
        if (std::min(m_view.cellSize().width(), m_view.cellSize().height()) >= faultDot)
            return;
        const MapColors colors(m_state, m_palette);
        m_painter.setClipRect(m_view.picture().adjusted(-faultDot, -faultDot, faultDot, faultDot));
        for (const TileIndex& tile : m_map.faultyTiles()) {
            if (const auto cell = cellOf(tile); cell && m_visible.contains(*cell)) {
                const QPointF center = m_view.boxOf(*cell).center();
                fillLines({{center, center}}, faultDot, colors.ofPlace(tile).color);
            }
        }
    }

private:
    std::int64_t blockAlong(std::size_t axis) const
    {
        return static_cast<std::int64_t>(m_launch.plan.axes[axis].block);
    }
    std::int64_t tilesAlong(std::size_t axis) const { return static_cast<std::int64_t>(m_launch.tiles[axis]); }
    QRectF boxOfBlock(CellPosition corner) const { return m_view.boxOf(corner, m_block.x, m_block.y); }
    std::optional<CellPosition> cellOf(const std::optional<TileIndex>& tile) const
    {
        return m_canvas.cellOf({.tile = tile});
    }

    CellPosition firstVisibleBlock() const
    {
        return {m_visible.columns.begin / m_block.x * m_block.x, m_visible.rows.begin / m_block.y * m_block.y};
    }

    /// For level and upright lines, filling is many times faster than stroking.
    void fillLines(const QList<QLineF>& lines, double width, const QColor& color) const
    {
        for (const QLineF& line : lines) {
            const QRectF box = QRectF(line.p1(), line.p2()).normalized().adjusted(0, 0, width, width);
            m_painter.fillRect((box.translated(-width / 2, -width / 2) & m_canvas.rect()).toRect(), color);
        }
    }

    void veilPastEdge(std::size_t axis, QRectF lastTiles) const
    {
        const PlanAxis& sizes = m_launch.plan.axes[axis];
        const double share = static_cast<double>(sizes.extent % sizes.tile) / static_cast<double>(sizes.tile);
        const bool isAcross = axis == m_state.slice().across;
        lastTiles.adjust(isAcross ? lastTiles.width() * share : 0, isAcross ? 0 : lastTiles.height() * share, 0, 0);
        lastTiles &= m_canvas.rect();
        if (share == 0 || lastTiles.isEmpty())
            return;
        QColor veil = m_palette.color(QPalette::Base);
        veil.setAlphaF(0.7F);
        m_painter.fillRect(lastTiles, veil);
        m_painter.setPen(strokePen(Stroke::Ragged, m_palette));
        m_painter.drawLine(lastTiles.topLeft(), isAcross ? lastTiles.bottomLeft() : lastTiles.topRight());
    }

    /// The block that is taken after the one at `corner`. While a wave shows, the path keeps to it.
    std::optional<CellPosition> nextOnPath(CellPosition corner) const
    {
        const TileIndex tile = m_canvas.tileAt(corner);
        std::optional<Turn> turn = m_launch.contains(tile) ? m_map.holdingOf(tile).first : std::nullopt;
        const std::optional<std::uint64_t> wave = m_state.wave();
        if (!turn || (wave && turn->plane / m_launch.planesPerCube / m_state.cubesPerWave() != wave))
            return std::nullopt;
        for (std::uint64_t skipped = 0; skipped <= mostMaskedTurnsSkipped; ++skipped) {
            // All planes take their first step before any takes its second.
            turn->plane += m_launch.blockPlanes;
            if (turn->plane >= m_launch.planes)
                turn = {0, turn->step + 1};
            if (turn->step >= m_map.stepsOf(turn->plane))
                break;
            if (const Take take = m_map.takeAt(*turn); take.state == TakeState::Taken)
                return cellOf(take.tile);
        }
        return std::nullopt;
    }

    QPainter& m_painter;
    const TileCanvas& m_canvas;
    const CellView& m_view;
    const QPalette& m_palette;
    const MapState& m_state;
    const TileMap& m_map;
    const TileLaunch& m_launch;
    CellBounds m_visible;
    CellPosition m_block; ///< Its columns and rows.
    double m_blockSide;   ///< The shorter one, in pixels.
};

} // namespace

void paintTileLines(QPainter& painter, const TileCanvas& canvas, const MapState& state)
{
    const TileLines lines(painter, canvas, state);
    lines.paintRaggedEdges();
    lines.paintBlocks();
    lines.paintPath();
    lines.paintSpotCube();
    lines.paintDeparture();
    lines.paintTinyFaults();
}

} // namespace ks::gui
