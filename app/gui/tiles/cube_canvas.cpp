#include "app/gui/tiles/cube_canvas.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/tiles/map_colors.h"
#include "core/base/text.h"
#include "core/tile/tile_text.h"

namespace ks::gui {
namespace {

constexpr double cellAspect = 2.4;

} // namespace

CubeCanvas::CubeCanvas(MapState& state) : MapCanvas(state)
{
    connect(&state, &MapState::spotChanged, this, [this] {
        if (!m_cube || spotCube() != m_cube)
            refresh();
    });
}

std::optional<std::uint64_t> CubeCanvas::spotCube() const
{
    const std::optional<Turn>& turn = m_state.spot().turn ? m_state.spot().turn : m_state.picked().turn;
    return turn ? std::optional(turn->plane / launch().planesPerCube) : std::nullopt;
}

std::optional<CellPosition> CubeCanvas::cellOf(const Spot& spot) const
{
    if (!spot.turn || spot.turn->plane / launch().planesPerCube != m_cube)
        return std::nullopt;
    return m_folding.cellOf(spot.turn->plane % launch().planesPerCube * m_steps + spot.turn->step);
}

void CubeCanvas::showMap()
{
    m_cube = spotCube();
    if (!m_cube) {
        setTitle(tr("Cube"), m_state.spot().tile ? tr("none for this tile") : QString());
        setContent({});
        return;
    }
    const std::uint64_t takers = launch().planesPerCube;
    m_steps = launch().steps;
    for (std::uint64_t place = 0; place < takers && m_state.trace(); ++place)
        m_steps = std::max(m_steps, map().stepsOf(*m_cube * takers + place));

    const TileScope scope = launch().plan.scope;
    const std::uint64_t planes = divideRoundingUp(launch().cubeUnits, launch().plan.planeWidth);
    QString subtitle = scope == TileScope::Unit ? tr("%1 (threads)").arg(qs(countOf(takers, "unit")))
                                                : tr("%1 (warps)").arg(qs(countOf(planes, "plane")));
    if (m_steps > 1)
        subtitle += tr(", %1").arg(qs(countOf(m_steps, "step")));
    else if (scope == TileScope::Cube)
        subtitle += tr(", one tile");
    setTitle(tr("Cube %1").arg(*m_cube), subtitle);

    // The planes of a cube that takes one tile all show that tile.
    m_folding = m_steps > 1 ? Folding(m_steps, takers, cellAspect)
                            : Folding(scope == TileScope::Cube ? planes : takers, 1, cellAspect / 3);
    CellBounds bounds = m_folding.bounds();
    bounds.aspect = cellAspect;
    setContent({.bounds = bounds, .source = [this, colors = MapColors(m_state, palette())](CellPosition cell) {
                    const std::optional<Turn> turn = turnAt(cell);
                    return turn ? colors.ofTurn(*turn) : Cell();
                }});
}

std::optional<Turn> CubeCanvas::turnAt(CellPosition cell) const
{
    const std::uint64_t takers = launch().planesPerCube;
    const auto number = m_folding.numberAt(cell);
    return number ? std::optional(Turn{*m_cube * takers + *number / m_steps % takers, *number % m_steps})
                  : std::nullopt;
}

Spot CubeCanvas::spotAt(CellPosition cell) const
{
    const std::optional<Turn> turn = turnAt(cell);
    return turn ? m_state.spotOf(*turn) : Spot();
}

QString CubeCanvas::labelAt(CellPosition cell) const
{
    const Take take = map().takeAt(*turnAt(cell));
    return take.state == TakeState::Masked ? QString() : qs(tileText(launch(), *take.tile)).remove(' ');
}

} // namespace ks::gui
