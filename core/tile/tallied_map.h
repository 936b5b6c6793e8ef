#pragma once

#include "core/tile/tile_map.h"

#include <map>

namespace ks {

constexpr std::uint64_t maxTalliedTiles = 1ULL << 31;
constexpr std::uint64_t maxTalliedTurns = 1ULL << 32;
/// Past this many tiles or cubes, a map keeps each tile's state but not its holders.
constexpr std::uint64_t maxHeldTiles = 1ULL << 26;

/// A map that has no formula from tile to plane, and so goes through every turn once and keeps a tally.
/// Subclasses number their turns in launch order, report each from their constructor, and then call finish().
class TalliedMap : public TileMap {
public:
    const Verdict& verdict() const final { return m_verdict; }
    Holding holdingOf(const TileIndex& tile) const final;
    std::optional<Turn> strayAt(const TileIndex& place) const final;
    CubeState stateOf(std::uint64_t cube) const final;
    std::span<const TileIndex> faultyTiles() const final { return m_faultyTiles; }

protected:
    TalliedMap(TileLaunch given, MapDetail detail);

    virtual Turn turnAt(std::uint64_t number) const = 0;

    void tallyTaken(std::uint64_t turn, std::uint64_t cube, std::uint64_t tile)
    {
        const std::uint64_t bit = 1ULL << tile % 64;
        if (m_taken[tile / 64] & bit) [[unlikely]] {
            tallyRepeat(turn, tile);
        } else {
            m_taken[tile / 64] |= bit;
            if (m_keepsHolders)
                m_firstHolders[tile] = static_cast<std::uint32_t>(turn);
        }
        markCube(cube, TakeState::Taken);
    }
    void tallyMasked(std::uint64_t turn, std::uint64_t cube);
    void tallyOutOfRange(std::uint64_t turn, std::uint64_t cube);
    void finish();

private:
    void markCube(std::uint64_t cube, TakeState state)
    {
        if (m_keepsHolders)
            m_cubeMarks[cube] |= 1U << static_cast<int>(state);
    }
    void tallyIdle(std::uint64_t turn, Finding<Turn>& finding);
    void tallyRepeat(std::uint64_t turn, std::uint64_t tile);
    Finding<TileIndex> findTiles(const std::vector<std::uint64_t>& bits, bool set);

    bool m_keepsHolders;
    std::vector<std::uint64_t> m_taken; ///< One bit a tile, as is the next.
    std::vector<std::uint64_t> m_repeated;
    std::vector<std::uint32_t> m_firstHolders;
    std::vector<std::uint32_t> m_secondHolders; ///< Empty until a tile repeats.
    std::vector<std::uint8_t> m_cubeMarks;      ///< One bit a TakeState.
    std::vector<TileIndex> m_faultyTiles;
    std::vector<Turn> m_idleTurns; ///< The first that are masked, and the first out of range.
    std::map<TileIndex, Turn> m_strays;
    Verdict m_verdict;
};

} // namespace ks
