#pragma once

#include "core/mapping/mapping_file.h"
#include "core/target/target_rules.h"
#include "core/tile/tile_plan.h"

namespace ks {

/// The target for options that are checked against no particular one.
constexpr const char* defaultMappingTarget = "cuda";

struct MappingCheck {
    std::string target; ///< Its title.
    /// The target's. Options that break one cannot launch.
    std::vector<RuleVerdict> rules;
    /// Why the tuner would pass these options over; they may run all the same.
    std::vector<std::string> notes;

    bool holds() const;
    /// The verdict, then each broken rule and each note, one a line.
    std::string summary() const;
};

MappingCheck checkMapping(const MappingFile& mapping, const Target& target);

/// How the grid's cubes take the tiles of these extents.
TilePlan planOfMapping(const MappingFile& mapping, const SizeList& extents);

/// The same along one axis, in numbers.
struct AxisShare {
    PlanAxis axis;
    std::uint64_t tiles = 1;
    std::uint64_t cubes = 1;
    std::uint64_t mostTilesPerCube = 1;
    std::uint64_t idleCubes = 0;
};
/// One for each extent and for each further axis of the grid, which has one tile.
std::vector<AxisShare> sharesOf(const TilePlan& plan);

} // namespace ks
