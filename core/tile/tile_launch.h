#pragma once

#include "core/tile/tile_plan.h"

namespace ks {

constexpr std::size_t maxTileAxes = 8;

/// A position along each axis; 0 along those that the plan lacks. Signed, as a faulty formula may go below zero.
using TileIndex = std::array<std::int64_t, maxTileAxes>;

/// All that follows from a plan without looking at a single plane.
/// Here a "plane" is whatever takes one tile: by the plan's scope, a plane, a unit or a cube.
struct TileLaunch {
    /// Throws an Error for a plan that makes no sense or that no grid holds.
    explicit TileLaunch(TilePlan given);

    /// Without what has no effect: a width of 1 is row-major, and units and own mappings know no blocks.
    TilePlan plan;
    std::vector<std::uint64_t> tiles;
    std::vector<std::uint64_t> blocks;
    std::uint64_t tileCount = 1;
    std::uint64_t blockPlanes = 1;
    /// Those of all blocks, whether or not the launch has them.
    std::uint64_t neededPlanes = 1;

    Grid grid{};
    std::uint64_t cubes = 1;
    std::uint64_t cubeUnits = 1;
    std::uint64_t planesPerCube = 1;
    std::uint64_t planes = 1;
    std::uint64_t steps = 1;

    std::size_t rank() const { return tiles.size(); }
    Grid cubeAt(std::uint64_t cube) const;
    bool contains(const TileIndex& tile) const;
    /// Counts tiles with the last axis fastest.
    std::uint64_t numberOf(const TileIndex& tile) const;
    TileIndex tileAt(std::uint64_t number) const;
    /// The axes along which a kernel must mask.
    std::vector<std::string> overruns() const;
};

} // namespace ks
