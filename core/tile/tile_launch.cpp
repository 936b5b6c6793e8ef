#include "core/tile/tile_launch.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

/// Keeps the search for a spill's divisor short.
constexpr std::uint64_t maxLaidOutCubes = 1ULL << 48;

void requirePositive(std::uint64_t value, std::string_view what, const TilePlan& plan)
{
    if (value == 0)
        throw Error(fmt::format("{} is 0; it must be at least 1", what), plan.where);
}

void checkPlan(const TilePlan& plan)
{
    if (plan.axes.empty() || plan.axes.size() > maxTileAxes)
        throw Error(fmt::format("a tiling takes 1 to {} axes, not {}", maxTileAxes, plan.axes.size()), plan.where);
    for (const PlanAxis& axis : plan.axes) {
        if (!isIdentifier(axis.name))
            throw Error(fmt::format("the axis name '{}' is not an identifier", axis.name), plan.where);
        if (std::ranges::count(plan.axes, axis.name, &PlanAxis::name) > 1)
            throw Error(fmt::format("the axis '{}' is named twice", axis.name), plan.where);
        requirePositive(axis.tile, "the tile along " + axis.name, plan);
        requirePositive(axis.block, "the block along " + axis.name, plan);
    }
    if (plan.order != BlockOrder::RowMajor)
        requirePositive(plan.width, "the swizzle's width", plan);
    requirePositive(plan.planesPerCube.value_or(1), "the number of planes per cube", plan);
    requirePositive(plan.planeWidth, "the plane width", plan);
    requirePositive(plan.cubeUnits.value_or(1), "the number of threads in the block", plan);
    requirePositive(plan.own ? plan.own->steps : 1, "the number of steps", plan);
    if (plan.gridLimit == 0 || plan.gridLimit > maxGridLimit) {
        throw Error(fmt::format("the grid limit is {}; it must be from 1 to {}", groupDigits(plan.gridLimit),
                                groupDigits(maxGridLimit)),
                    plan.where);
    }
}

std::uint64_t countable(const Count& count, std::string_view what, const TilePlan& plan)
{
    if (count > INT64_MAX)
        throw Error(fmt::format("{} {} are more than 64-bit indices can count", groupDigits(count), what), plan.where);
    return count.clamped();
}

std::uint64_t planesInBlock(const TilePlan& plan)
{
    Count planes = 1;
    for (const PlanAxis& axis : plan.axes)
        planes *= axis.block;
    return countable(planes, "tiles in a block", plan);
}

TilePlan simplified(TilePlan plan)
{
    checkPlan(plan);
    if (!plan.planesPerCube)
        plan.planesPerCube = plan.scope == TileScope::Plane ? planesInBlock(plan) : 1;
    const bool hasBlocks = !plan.own && plan.scope != TileScope::Unit;
    if (!hasBlocks) {
        for (PlanAxis& axis : plan.axes)
            axis.block = 1;
    }
    if (!hasBlocks || plan.axes.size() == 1 || plan.width == 1 || plan.order == BlockOrder::RowMajor) {
        plan.order = BlockOrder::RowMajor;
        plan.width = 1;
    }
    return plan;
}

std::uint64_t takersIn(std::uint64_t cubeUnits, const TilePlan& plan)
{
    if (plan.scope == TileScope::Cube)
        return 1;
    return plan.scope == TileScope::Unit ? cubeUnits : divideRoundingUp(cubeUnits, plan.planeWidth);
}

Grid plannedGrid(const TileLaunch& launch, std::uint64_t planesPerCube)
{
    const TilePlan& plan = launch.plan;
    const std::uint64_t needed = divideRoundingUp(divideRoundingUp(launch.neededPlanes, launch.steps), planesPerCube);
    const std::uint64_t cubes = std::max<std::uint64_t>(plan.own ? plan.own->cubes.value_or(needed) : needed, 1);
    const std::string demand = fmt::format(
        "{}, {} a cube, need {}", countOf(plan.own ? Count(cubes) * planesPerCube : launch.neededPlanes, "plane"),
        groupDigits(planesPerCube), countOf(cubes, "cube"));
    if (cubes > plan.gridLimit * plan.gridLimit) {
        throw Error(fmt::format("{0}; no grid of {1} × {1} holds them", demand, groupDigits(plan.gridLimit)),
                    plan.where);
    }
    if (cubes > maxLaidOutCubes)
        throw Error(fmt::format("{}; the limit is {}", demand, groupDigits(maxLaidOutCubes)), plan.where);
    return layOutGrid(cubes, plan.gridLimit);
}

} // namespace

TileLaunch::TileLaunch(TilePlan given) : plan(simplified(std::move(given))), blockPlanes(planesInBlock(plan))
{
    Count allTiles = 1;
    Count allPlanes = blockPlanes;
    Count withoutEmptyAxes = blockPlanes;
    for (const PlanAxis& axis : plan.axes) {
        tiles.push_back(divideRoundingUp(axis.extent, axis.tile));
        blocks.push_back(divideRoundingUp(tiles.back(), axis.block));
        allTiles *= tiles.back();
        allPlanes *= blocks.back();
        withoutEmptyAxes *= std::max<std::uint64_t>(blocks.back(), 1);
    }
    // The decode counts an empty axis as one block.
    countable(withoutEmptyAxes, "planes", plan);
    tileCount = allTiles.clamped();
    neededPlanes = allPlanes.clamped();
    steps = plan.own ? plan.own->steps : 1;

    const std::uint64_t plannedUnits = countable(Count(*plan.planesPerCube) * plan.planeWidth, "units a cube", plan);
    grid = plan.grid ? *plan.grid : plannedGrid(*this, takersIn(plannedUnits, plan));
    cubes = countable(Count(grid[0]) * grid[1] * grid[2], "cubes", plan);
    cubeUnits = plan.cubeUnits.value_or(plannedUnits);
    planesPerCube = takersIn(cubeUnits, plan);
    planes = countable(Count(cubes) * planesPerCube, "planes", plan);
    countable(Count(planes) * steps, "steps of all planes", plan);
}

Grid TileLaunch::cubeAt(std::uint64_t cube) const
{
    return {cube % grid[0], cube / grid[0] % grid[1], cube / grid[0] / grid[1]};
}

bool TileLaunch::contains(const TileIndex& tile) const
{
    for (std::size_t axis = 0; axis < rank(); ++axis) {
        if (static_cast<std::uint64_t>(tile[axis]) >= tiles[axis])
            return false;
    }
    return true;
}

std::uint64_t TileLaunch::numberOf(const TileIndex& tile) const
{
    std::uint64_t number = 0;
    for (std::size_t axis = 0; axis < rank(); ++axis)
        number = number * tiles[axis] + tile[axis];
    return number;
}

TileIndex TileLaunch::tileAt(std::uint64_t number) const
{
    TileIndex tile{};
    for (std::size_t axis = rank(); axis-- > 0; number /= tiles[axis])
        tile[axis] = static_cast<std::int64_t>(number % tiles[axis]);
    return tile;
}

std::vector<std::string> TileLaunch::overruns() const
{
    std::vector<std::string> names;
    if (plan.own)
        return names;
    const std::size_t landingAxis = rank() == 2 && plan.order == BlockOrder::SwizzleRow ? 0 : rank() - 1;
    const bool mayHaveSpares = planes > neededPlanes || std::ranges::any_of(plan.axes, &PlanAxis::dynamic);
    for (std::size_t i = 0; i < rank(); ++i) {
        const PlanAxis& axis = plan.axes[i];
        const bool mayCutBlock = axis.dynamic ? axis.block > 1 : tiles[i] % axis.block != 0;
        if (mayCutBlock || (i == landingAxis && mayHaveSpares))
            names.push_back(axis.name);
    }
    return names;
}

} // namespace ks
