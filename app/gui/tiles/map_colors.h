#pragma once

#include "app/gui/tiles/cell.h"
#include "app/gui/tiles/map_state.h"

namespace ks::gui {

/// The colours of one drawing of a map, worked out once so that each of its many cells is a look-up.
class MapColors {
public:
    /// The state must have a map.
    MapColors(const MapState& state, const QPalette& palette);

    /// For a turn that takes a tile.
    Cell taking(Turn turn) const;
    Cell ofTurn(Turn turn) const;
    Cell ofPlace(const TileIndex& place) const;
    Cell ofCube(std::uint64_t cube) const;

    /// Where the ramp of launch order ends. Spare planes take none of it.
    std::uint64_t lastTurn() const { return m_lastTurn; }
    bool isRamp() const { return m_coloring == Coloring::Order || m_coloring == Coloring::StartTime; }
    /// The ramp from low to high, or the categories.
    const std::vector<QRgb>& scale() const { return m_current; }

private:
    std::size_t shadeOf(Turn turn, std::uint64_t cube) const;
    Cell patterned(Pattern pattern, std::optional<Turn> turn = {}) const;

    const TileMap& m_map;
    const TraceMap* m_trace;
    Coloring m_coloring;
    std::uint64_t m_lastTurn;
    std::uint64_t m_cubesPerWave;
    std::optional<std::uint64_t> m_wave;
    std::vector<QRgb> m_current;
    std::vector<QRgb> m_finished; ///< For the waves before the one that shows.
    QRgb m_waiting;
    std::vector<Cell> m_patterned;
};

} // namespace ks::gui
