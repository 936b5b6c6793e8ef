#pragma once

#include "core/tile/tile_map.h"

namespace ks {

/// Evaluates the formulas of the launch's own mapping for every step of every plane.
std::shared_ptr<const TileMap> ownMap(TileLaunch launch, MapDetail detail, const Progress& progress);

/// Throws where a formula of the own mapping reads a name that means nothing.
void checkOwnNames(const TileLaunch& launch);

} // namespace ks
