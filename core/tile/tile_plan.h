#pragma once

#include "core/space/config.h"
#include "core/tile/grid.h"

namespace ks {

enum class BlockOrder { RowMajor, SwizzleRow, SwizzleCol };

constexpr std::array<std::string_view, 3> blockOrderNames{"row-major", "swizzle-row", "swizzle-col"};
constexpr std::array<std::string_view, 3> tileScopeNames{"plane", "unit", "cube"};

struct PlanAxis {
    std::string name;
    std::uint64_t extent = 1;
    std::uint64_t tile = 1;
    std::uint64_t block = 1; ///< In tiles.
    bool dynamic = false;
};

/// A user's own formulas in place of a preset order. They see `step`, `plane`, `cube`, `cube_x/y/z`, `grid_x/y/z`,
/// `plane_in_cube` and `tiles_<axis>`; the guard sees `index_<axis>` too.
struct OwnMapping {
    std::vector<Expression> indices; ///< One an axis.
    std::optional<Expression> guard;
    std::uint64_t steps = 1;
    /// Without it or a grid, enough cubes for every tile.
    std::optional<std::uint64_t> cubes;
    /// The spec whose names the formulas may use, and its config. Null where they use none.
    std::shared_ptr<const KernelSpec> spec;
    Config config;
};

/// How a launch is meant to deal out tiles, in plain numbers. A TileLaunch works out what follows from them.
struct TilePlan {
    std::vector<PlanAxis> axes;
    BlockOrder order = BlockOrder::RowMajor;
    std::uint64_t width = 1;
    TileScope scope = TileScope::Plane;
    /// Without it, one block a cube.
    std::optional<std::uint64_t> planesPerCube;
    std::uint64_t planeWidth = 32;
    std::uint64_t gridLimit = portableGridLimit;
    std::optional<OwnMapping> own;

    /// What the launch really uses, where that does not follow from the plan.
    std::optional<Grid> grid;
    std::optional<std::uint64_t> cubeUnits;

    /// Made up from the grid of a spec that has no [tiling], so that it covers its tiles says nothing.
    bool isBareGrid = false;
    SourceLocation where;
};

std::string_view nameOf(BlockOrder order);
BlockOrder parseBlockOrder(std::string_view name, const SourceLocation& where = {});
std::string_view nameOf(TileScope scope);

/// A preset plan as a [tiling] section.
std::string tilingToml(const TilePlan& plan);

} // namespace ks
