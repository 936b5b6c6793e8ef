#include "core/tile/preset_map.h"

#include "resources/include/kernelscope/tile.h"

#include <algorithm>

namespace ks {
namespace {

static_assert(KS_MAX_RANK == maxTileAxes);
static_assert(KS_SWIZZLE_ROW == static_cast<int>(BlockOrder::SwizzleRow));
static_assert(KS_SWIZZLE_COL == static_cast<int>(BlockOrder::SwizzleCol));
static_assert(KS_SCOPE_UNIT == static_cast<int>(TileScope::Unit));
static_assert(KS_SCOPE_CUBE == static_cast<int>(TileScope::Cube));

using Position = std::array<ks_index, maxTileAxes>;

/// The least number in [low, high) that passes a test which all larger ones pass too; else `high`.
std::uint64_t firstPassing(std::uint64_t low, std::uint64_t high, const auto& passes)
{
    while (low < high) {
        const std::uint64_t middle = low + (high - low) / 2;
        if (passes(middle))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

class PresetMap final : public TileMap {
public:
    explicit PresetMap(TileLaunch given) : TileMap(std::move(given))
    {
        const TilePlan& plan = launch().plan;
        m_plan = {
            .rank = static_cast<int>(launch().rank()), .order = static_cast<int>(plan.order), .width = plan.width};
        for (std::size_t axis = 0; axis < launch().rank(); ++axis) {
            m_plan.tiles[axis] = launch().tiles[axis];
            m_plan.block[axis] = plan.axes[axis].block;
        }
        judge();
        if (launch().planes > 0)
            reachOutTo(*takeAt({launch().planes - 1}).tile);
    }

    const Verdict& verdict() const override { return m_verdict; }

    Take takeAt(Turn turn) const override
    {
        const ks_tile tile = ks_tile_of(&m_plan, turn.plane);
        Take take{tile.masked ? TakeState::Masked : TakeState::Taken, TileIndex{}};
        std::ranges::copy(tile.index, take.tile->begin());
        return take;
    }

    Holding holdingOf(const TileIndex& tile) const override
    {
        const std::uint64_t plane = planeAt(tile);
        return plane < launch().planes ? Holding{TileState::Once, Turn{plane}} : Holding{};
    }

    std::optional<Turn> strayAt(const TileIndex& place) const override
    {
        const Turn turn{planeAt(place)};
        return turn.plane < launch().planes && takeAt(turn).tile == place ? std::optional(turn) : std::nullopt;
    }

    CubeState stateOf(std::uint64_t cube) const override
    {
        const std::uint64_t size = launch().planesPerCube;
        const std::uint64_t taken = tilesTakenBy((cube + 1) * size) - tilesTakenBy(cube * size);
        return taken == size ? CubeState::Working : taken > 0 ? CubeState::PartlyMasked : CubeState::Spare;
    }

    std::span<const TileIndex> faultyTiles() const override
    {
        return {&m_verdict.missed.first, m_verdict.missed.count > 0 ? 1U : 0U};
    }

private:
    /// Inverts the header's decode, for every place that it can give.
    std::uint64_t planeAt(const TileIndex& tile) const
    {
        Position block{};
        std::uint64_t place = 0;
        for (int axis = 0; axis < m_plan.rank; ++axis) {
            const auto index = static_cast<ks_index>(tile[axis]);
            block[axis] = index / m_plan.block[axis];
            place = place * m_plan.block[axis] + index % m_plan.block[axis];
        }
        const int across = stripAxis();
        const bool isPastStrips = m_plan.order != KS_ROW_MAJOR && block[across] >= launch().blocks[across];
        const std::uint64_t number = isPastStrips
                                         ? block[across] * launch().blocks[1 - across] + block[1 - across]
                                         : weightBefore(block, [](int, std::uint64_t blocks) { return blocks; });
        return number * launch().blockPlanes + place;
    }

    int stripAxis() const { return m_plan.order == KS_SWIZZLE_ROW ? 0 : 1; }

    void judge()
    {
        const std::uint64_t planes = launch().planes;
        const std::uint64_t taken = tilesTakenBy(planes);
        m_verdict.masked = {planes - taken, {firstPassing(0, planes, [this](std::uint64_t plane) {
                                return tilesTakenBy(plane + 1) <= plane;
                            })}};
        if (taken < launch().tileCount) {
            const std::uint64_t absent = firstPassing(
                planes, launch().neededPlanes, [&](std::uint64_t plane) { return tilesTakenBy(plane + 1) > taken; });
            m_verdict.missed = {launch().tileCount - taken, *takeAt({absent}).tile};
        }
    }

    /// Sums a weight over the blocks that come before the one `at`. A block's weight is a product over the axes, and
    /// `upTo(axis, n)` sums that axis's factor over its first n blocks.
    std::uint64_t weightBefore(const Position& at, const auto& upTo) const
    {
        const auto whole = [&](int axis) { return upTo(axis, launch().blocks[axis]); };
        const auto own = [&](int axis) { return upTo(axis, at[axis] + 1) - upTo(axis, at[axis]); };
        std::uint64_t before = upTo(0, at[0]);
        std::uint64_t slice = whole(0);
        int axis = 1;
        if (m_plan.order != KS_ROW_MAJOR) {
            const int across = stripAxis();
            const int along = 1 - across;
            const std::uint64_t strip = at[across] / m_plan.width;
            const std::uint64_t start = strip * m_plan.width;
            const std::uint64_t end = start + std::min<std::uint64_t>(m_plan.width, launch().blocks[across] - start);
            const std::uint64_t stride = strip % 2 ? launch().blocks[along] - 1 - at[along] : at[along];
            const std::uint64_t walked = strip % 2 ? whole(along) - upTo(along, at[along] + 1) : upTo(along, at[along]);
            const std::uint64_t crossed = stride % 2 ? upTo(across, end) - upTo(across, at[across] + 1)
                                                     : upTo(across, at[across]) - upTo(across, start);
            before = upTo(across, start) * whole(along) + (upTo(across, end) - upTo(across, start)) * walked +
                     own(along) * crossed;
            slice *= whole(axis++);
        }
        for (; axis < m_plan.rank; slice *= whole(axis++))
            before = upTo(axis, at[axis]) * slice + own(axis) * before;
        return before;
    }

    /// How many of the first `planes` planes are not masked.
    std::uint64_t tilesTakenBy(std::uint64_t planes) const
    {
        if (planes >= launch().neededPlanes)
            return launch().tileCount;
        if (launch().neededPlanes == launch().tileCount)
            return planes;
        const auto tilesUpTo = [this](int axis, std::uint64_t blocks) -> std::uint64_t {
            return std::min(blocks * m_plan.block[axis], m_plan.tiles[axis]);
        };
        Position at{};
        ks_block_at(&m_plan, planes / launch().blockPlanes, at.data());

        std::uint64_t place = planes % launch().blockPlanes;
        std::uint64_t inBlock = 0;
        std::uint64_t slice = 1;
        for (int axis = m_plan.rank; axis-- > 0; place /= m_plan.block[axis]) {
            const std::uint64_t present = tilesUpTo(axis, at[axis] + 1) - tilesUpTo(axis, at[axis]);
            const std::uint64_t digit = place % m_plan.block[axis];
            inBlock = digit < present ? digit * slice + inBlock : present * slice;
            slice *= present;
        }
        return weightBefore(at, tilesUpTo) + inBlock;
    }

    ks_plan m_plan{};
    Verdict m_verdict;
};

} // namespace

std::shared_ptr<const TileMap> presetMap(TileLaunch launch)
{
    return std::make_shared<PresetMap>(std::move(launch));
}

} // namespace ks
