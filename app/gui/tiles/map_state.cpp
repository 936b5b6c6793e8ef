#include "app/gui/tiles/map_state.h"

#include <algorithm>
#include <bit>

namespace ks::gui {

bool Slice::contains(const TileIndex& tile) const
{
    TileIndex projected = at;
    projected[across] = tile[across];
    projected[down] = tile[down];
    return projected == tile;
}

void MapState::setMap(std::shared_ptr<const TileMap> map)
{
    const bool keepsAxes = m_map && map && m_map->launch().rank() == map->launch().rank();
    const std::optional<TileIndex> oldTile = keepsAxes ? m_picked.tile : std::nullopt;
    m_map = std::move(map);
    m_slice = keepsAxes ? Slice{m_slice.across, m_slice.down} : Slice();
    m_hovered = m_picked = {};
    emit mapChanged();

    if (m_map && isFaulty(*m_map))
        pick(findings().front());
    else if (oldTile && m_map->launch().contains(*oldTile))
        pick(spotOf(*oldTile));
    else if (m_map && m_map->launch().planes > 0)
        pick(spotOf(Turn()));
    else
        emit spotChanged();
}

void MapState::setStyle(const MapStyle& style)
{
    if (std::exchange(m_style, style) != style)
        emit styleChanged();
}

Coloring MapState::coloring() const
{
    const bool needsStamps = m_style.coloring == Coloring::Sm || m_style.coloring == Coloring::StartTime;
    return needsStamps && !(trace() && trace()->lastStamp()) ? Coloring::Order : m_style.coloring;
}

std::uint64_t MapState::cubesPerWave() const
{
    const std::uint64_t cubes = m_map ? m_map->launch().cubes : 1;
    return m_style.cubesPerWave.value_or(std::bit_floor(std::clamp<std::uint64_t>(cubes / 4, 1, 128)));
}

std::uint64_t MapState::waveCount() const
{
    return m_map ? divideRoundingUp(m_map->launch().cubes, cubesPerWave()) : 0;
}

std::optional<std::uint64_t> MapState::wave() const
{
    return m_style.wave && waveCount() > 0 ? std::optional(std::min(*m_style.wave, waveCount() - 1)) : std::nullopt;
}

void MapState::setSlice(const Slice& slice)
{
    if (std::exchange(m_slice, slice) != slice)
        emit sliceChanged();
}

void MapState::swapAxes()
{
    if (m_map->launch().rank() > 1)
        setSlice({m_slice.down, m_slice.across, m_slice.at});
}

Spot MapState::spotOf(const TileIndex& tile) const
{
    if (m_map->launch().contains(tile))
        return {m_map->holdingOf(tile).first, tile};
    const std::optional<Turn> stray = m_map->strayAt(tile);
    return stray ? Spot{stray, tile} : Spot();
}

Spot MapState::spotOf(Turn turn) const
{
    return {turn, m_map->takeAt(turn).tile};
}

std::vector<Spot> MapState::findings() const
{
    std::vector<Spot> spots;
    if (!m_map)
        return spots;
    const auto add = [&](const auto& finding) {
        if (finding.count > 0)
            spots.push_back(spotOf(finding.first));
    };
    add(m_map->verdict().missed);
    add(m_map->verdict().repeated);
    add(m_map->verdict().outOfRange);
    add(trace() ? trace()->departures() : Finding<Turn>());
    add(m_map->verdict().masked);
    return spots;
}

void MapState::hover(const Spot& spot)
{
    if (std::exchange(m_hovered, spot) != spot)
        emit spotChanged();
}

void MapState::pick(const Spot& spot)
{
    if (spot.isEmpty())
        return;
    m_picked = spot;
    m_hovered = {};
    if (m_picked.tile) {
        Slice slice = m_slice;
        for (std::size_t axis = 0; axis < m_map->launch().rank(); ++axis) {
            const IndexRange reach = m_map->reachAlong(axis);
            const bool isCut = axis != slice.across && axis != slice.down;
            slice.at[axis] = isCut ? std::clamp((*m_picked.tile)[axis], reach.begin, reach.end - 1) : 0;
        }
        setSlice(slice);
    }
    emit spotChanged();
    emit spotPicked();
}

} // namespace ks::gui
