#pragma once

#include "core/tile/tile_map.h"

namespace ks {

// The words for a map, which the window and the command line share.

struct LabelledText {
    std::string label;
    std::string text;
};

constexpr std::string_view nothingToMap = "there is neither a [tiling] nor a grid in [bench] to map";

/// What takes one tile: "plane", "unit" or "cube".
std::string takerOf(const TileLaunch& launch);
/// "plane (warp)"
std::string withCudaWord(TileScope scope);
/// "(4, 2)"
std::string tileText(const TileLaunch& launch, const TileIndex& tile);
/// "plane 12", or "plane 12, step 3".
std::string turnText(const TileMap& map, Turn turn);
/// "513 × 512"
std::string productText(std::span<const std::uint64_t> factors);
/// "37,984 × 2", without a z of 1.
std::string gridText(const Grid& grid);
/// "12 along M × 11 along N"
std::string footprintText(const TileLaunch& launch, std::span<const std::uint64_t> footprint);

/// The share of all turns in which a plane takes no tile.
double maskedShare(const TileMap& map);
/// "ok", or "missed", "repeated" and "out-of-range" joined by '+'.
std::string verdictWord(const Verdict& verdict);
/// "2 tiles missed, 2 planes out of range"
std::string verdictText(const TileMap& map);

/// The plan's figures.
std::vector<LabelledText> summaryOf(const TileMap& map);
/// Each count of the verdict that is not 0, with its first case.
std::vector<LabelledText> findingsOf(const TileMap& map);
/// What else may surprise: a launch that departs from the plan, or numbers too large for 32 bits.
std::vector<std::string> warningsOf(const TileLaunch& launch);

} // namespace ks
