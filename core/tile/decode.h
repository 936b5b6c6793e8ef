#pragma once

#include "core/tile/tile_text.h"

namespace ks {

/// From cube to tile, step by step.
std::vector<LabelledText> decodeOf(const TileMap& map, Turn turn);
/// The same for the plane that holds a tile, or that it has none.
std::vector<LabelledText> decodeOf(const TileMap& map, const TileIndex& tile);

/// Read "4,2" and "152", and throw an Error unless the launch has that tile or plane.
TileIndex parseTile(const TileLaunch& launch, std::string_view text);
std::uint64_t parsePlane(const TileLaunch& launch, std::string_view text);

} // namespace ks
