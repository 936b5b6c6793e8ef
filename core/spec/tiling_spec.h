#pragma once

#include "core/expr/expression.h"

namespace ks {

/// Who takes one tile.
enum class TileScope { Plane, Unit, Cube };

struct TilingAxisSpec {
    std::string name;
    Expression extent;
    std::optional<Expression> tile;
    std::optional<Expression> block;
    std::optional<Expression> index; ///< Only in an own mapping.
    bool dynamic = false;
};

/// [tiling]. The index and guard expressions see names of the launch too, so the tile layer checks them.
struct TilingSpec {
    std::vector<TilingAxisSpec> axes;
    Expression order; ///< Gives "row-major", "swizzle-row", "swizzle-col" or "custom".
    TileScope scope = TileScope::Plane;
    std::optional<Expression> width;
    std::optional<Expression> planesPerCube;
    std::optional<Expression> planeWidth;
    std::optional<Expression> gridLimit;
    std::optional<Expression> cubes;
    std::optional<Expression> steps;
    std::optional<Expression> guard;
    SourceLocation where;
};

struct LoadAxisSpec {
    std::string name;
    std::optional<Expression> extent; ///< Absent for a dynamic extent, written "?".
};

/// One of [[loads]].
struct LoadSpec {
    std::string name;
    std::vector<LoadAxisSpec> axes;
    bool isOutput = false;
    SourceLocation where;
};

} // namespace ks
