#pragma once

#include "core/tile/tile_plan.h"

#include <random>

namespace ks::test {

/// A small preset plan. Between them, they have ragged blocks, short strips, spills, spare cubes and empty axes.
inline TilePlan randomPlan(std::mt19937& random)
{
    const auto from = [&random](std::uint64_t low, std::uint64_t high) { return low + random() % (high - low + 1); };
    TilePlan plan{.order = static_cast<BlockOrder>(from(0, 2)), .width = from(1, 5)};
    const std::uint64_t rank = from(0, 1) ? 2 : from(1, 4);
    for (std::uint64_t axis = 0; axis < rank; ++axis)
        plan.axes.push_back({std::string(1, "MNHB"[axis]), from(0, 40 / rank), from(1, 3), from(1, axis < 2 ? 3 : 2)});
    if (from(0, 3) == 0)
        plan.scope = from(0, 1) ? TileScope::Unit : TileScope::Cube;
    if (from(0, 1))
        plan.planesPerCube = from(1, 7);
    plan.planeWidth = from(1, 4);
    if (from(0, 1))
        plan.gridLimit = rank > 2 ? 180 : 22;
    return plan;
}

} // namespace ks::test
