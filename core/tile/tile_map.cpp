#include "core/tile/tile_map.h"

#include "core/base/text.h"
#include "core/tile/own_map.h"
#include "core/tile/preset_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace ks {
namespace {

constexpr std::uint64_t maxFootprintTurns = 1 << 24;

} // namespace

IndexRange TileMap::reachAlong(std::size_t axis) const
{
    const auto padded = static_cast<std::int64_t>(m_launch.blocks[axis] * m_launch.plan.axes[axis].block);
    return {m_lowestStray[axis], std::max({padded, m_strayEnd[axis], std::int64_t{1}})};
}

void TileMap::reachOutTo(const TileIndex& place)
{
    for (std::size_t axis = 0; axis < m_launch.rank(); ++axis) {
        // A wild index must not shrink the tiles to nothing.
        const auto margin =
            static_cast<std::int64_t>(std::clamp<std::uint64_t>(m_launch.tiles[axis], 8, INT64_MAX / 4));
        const std::int64_t near = std::clamp(place[axis], -margin, 2 * margin - 1);
        m_lowestStray[axis] = std::min(m_lowestStray[axis], near);
        m_strayEnd[axis] = std::max(m_strayEnd[axis], near + 1);
    }
}

std::shared_ptr<const TileMap> mapOf(const TilePlan& plan, MapDetail detail, const Progress& progress)
{
    return plan.own ? ownMap(TileLaunch(plan), detail, progress) : presetMap(TileLaunch(plan));
}

std::vector<std::uint64_t> footprintOf(const TileMap& map, std::uint64_t firstCube, std::uint64_t cubes,
                                       const Progress& progress)
{
    const TileLaunch& launch = map.launch();
    firstCube = std::min(firstCube, launch.cubes);
    const std::uint64_t planes = std::min(cubes, launch.cubes - firstCube) * launch.planesPerCube;
    if (planes * launch.steps > maxFootprintTurns)
        throw Error(fmt::format("a wave of more than {} is too large to measure", countOf(maxFootprintTurns, "tile")));

    std::vector<std::unordered_set<std::int64_t>> touched(launch.rank());
    const std::uint64_t firstPlane = firstCube * launch.planesPerCube;
    for (std::uint64_t plane = firstPlane; plane < firstPlane + planes; ++plane) {
        for (std::uint64_t step = 0, steps = map.stepsOf(plane); step < steps; ++step) {
            progress.throwIfCancelled();
            const Take take = map.takeAt({plane, step});
            for (std::size_t axis = 0; axis < launch.rank() && take.state == TakeState::Taken; ++axis)
                touched[axis].insert((*take.tile)[axis]);
        }
    }
    std::vector<std::uint64_t> counts(touched.size());
    std::ranges::transform(touched, counts.begin(), [](const auto& indices) { return indices.size(); });
    return counts;
}

} // namespace ks
