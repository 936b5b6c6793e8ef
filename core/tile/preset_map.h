#pragma once

#include "core/tile/tile_map.h"

namespace ks {

/// Decodes with the device header and works out all else in closed form.
std::shared_ptr<const TileMap> presetMap(TileLaunch launch);

} // namespace ks
