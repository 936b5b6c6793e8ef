#pragma once

#include "core/mapping/mapping_options.h"
#include "core/spec/tiling_spec.h"

namespace ks {

/// The tiling that mapping options mean, over the dimensions `tile_0`, `tile_1`... and `grid_x/y/z`: along each of the
/// first three axes the grid's cubes take the tiles in turn, and along any further axis each cube takes them all.
TilingSpec cyclicTiling(const SizeList& extents, const SourceLocation& where);

} // namespace ks
