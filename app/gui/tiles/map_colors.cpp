#include "app/gui/tiles/map_colors.h"

#include "app/gui/common/theme.h"

namespace ks::gui {
namespace {

constexpr int rampShades = 256;

std::size_t rampShade(std::uint64_t value, std::uint64_t last)
{
    const double fraction = static_cast<double>(value) / static_cast<double>(std::max<std::uint64_t>(last, 1));
    return static_cast<std::size_t>(std::min(fraction, 1.0) * (rampShades - 1));
}

std::uint64_t lastTurnOf(const TileLaunch& launch)
{
    const std::uint64_t turns =
        launch.plan.own ? launch.planes * launch.steps : std::min(launch.planes, launch.neededPlanes);
    return std::max<std::uint64_t>(turns, 1) - 1;
}

} // namespace

MapColors::MapColors(const MapState& state, const QPalette& palette)
    : m_map(*state.map()), m_trace(state.trace()), m_coloring(state.coloring()), m_lastTurn(lastTurnOf(m_map.launch())),
      m_cubesPerWave(state.cubesPerWave()), m_wave(state.wave()),
      m_waiting(blend(palette.color(QPalette::Base), toneColor(Tone::Muted, palette), 0.1).rgb())
{
    const QColor base = palette.color(QPalette::Base);
    // Sound tiles step back where there are faults to see.
    const double strength = isFaulty(m_map) ? 0.7 : 1;
    for (int shade = 0; shade < (isRamp() ? rampShades : categoryColorCount); ++shade) {
        const QColor color = isRamp() ? rampColor(shade / (rampShades - 1.0)) : categoryColor(shade);
        m_current.push_back(blend(base, color, strength).rgb());
        m_finished.push_back(blend(base, color, strength * 0.3).rgb());
    }
    for (int pattern = 0; pattern <= static_cast<int>(Pattern::OffPlan); ++pattern)
        m_patterned.push_back(patternedCell(static_cast<Pattern>(pattern), palette));
}

std::size_t MapColors::shadeOf(Turn turn, std::uint64_t cube) const
{
    const TileLaunch& launch = m_map.launch();
    const auto stamp = [&] { return m_trace->stampOf(turn).value_or(TraceStamp()); };
    switch (m_coloring) {
    case Coloring::Order: return rampShade(turn.step * launch.planes + turn.plane, m_lastTurn);
    case Coloring::Cube: return cube % categoryColorCount;
    case Coloring::Plane: return (turn.plane - cube * launch.planesPerCube) % categoryColorCount;
    case Coloring::Wave: return cube / m_cubesPerWave % categoryColorCount;
    case Coloring::Sm: return stamp().sm % categoryColorCount;
    case Coloring::StartTime: return rampShade(stamp().nanoseconds, m_trace->lastStamp()->nanoseconds);
    }
    return 0;
}

Cell MapColors::patterned(Pattern pattern, std::optional<Turn> turn) const
{
    Cell cell = m_patterned[static_cast<std::size_t>(pattern)];
    if (turn)
        cell.group = turn->plane / m_map.launch().planesPerCube;
    return cell;
}

Cell MapColors::taking(Turn turn) const
{
    if (m_trace && m_trace->departs(turn.plane))
        return patterned(Pattern::OffPlan, turn);
    const std::uint64_t cube = turn.plane / m_map.launch().planesPerCube;
    const std::size_t shade = shadeOf(turn, cube);
    if (!m_wave)
        return {m_current[shade], Pattern::None, false, cube};
    const std::uint64_t wave = cube / m_cubesPerWave;
    const QRgb color = wave == m_wave ? m_current[shade] : wave < m_wave ? m_finished[shade] : m_waiting;
    return {color, Pattern::None, wave == m_wave, cube};
}

Cell MapColors::ofTurn(Turn turn) const
{
    const Take take = m_map.takeAt(turn);
    if (take.state != TakeState::Taken)
        return patterned(take.state == TakeState::Masked ? Pattern::Masked : Pattern::OutOfRange, turn);
    return m_map.holdingOf(*take.tile).state == TileState::Repeated ? patterned(Pattern::Repeated, turn) : taking(turn);
}

Cell MapColors::ofPlace(const TileIndex& place) const
{
    if (!m_map.launch().contains(place)) {
        const std::optional<Turn> stray = m_map.strayAt(place);
        if (!stray)
            return {};
        return m_map.verdict().outOfRange.count > 0 ? ofTurn(*stray) : patterned(Pattern::Masked, stray);
    }
    const Holding holding = m_map.holdingOf(place);
    if (holding.state != TileState::Once)
        return patterned(holding.state == TileState::Missed ? Pattern::Missed : Pattern::Repeated, holding.first);
    return holding.first ? taking(*holding.first) : Cell{m_finished.front(), Pattern::None};
}

Cell MapColors::ofCube(std::uint64_t cube) const
{
    const CubeState state = m_map.stateOf(cube);
    if (state == CubeState::Spare || state == CubeState::OutOfRange)
        return patterned(state == CubeState::Spare ? Pattern::Masked : Pattern::OutOfRange);
    Cell cell = taking({cube * m_map.launch().planesPerCube});
    return {cell.color, state == CubeState::PartlyMasked ? Pattern::PartlyMasked : cell.pattern};
}

} // namespace ks::gui
