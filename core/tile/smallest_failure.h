#pragma once

#include "core/base/progress.h"
#include "core/tile/tile_plan.h"

namespace ks {

struct FailingSize {
    /// The constants to set for it. Empty where the spec's extents are plain numbers.
    std::vector<NamedValue> constants;
    std::vector<NamedValue> extents;
    std::string fault;
    TilePlan plan;
};

struct FailureSearch {
    std::optional<FailingSize> smallest;
    std::uint64_t sizesTried = 0;
    std::uint64_t mostTiles = 0; ///< Of any size tried.
};

/// Tries the config at ever larger extents, fewest tiles first: in whole tiles and then, if those all pass, with a
/// ragged last tile. It varies the constants that the extents read, so all else that reads them follows, and it skips
/// sizes that the spec's constraints exclude.
FailureSearch findSmallestFailure(const KernelSpec& spec, const Config& config, const Progress& progress = {});

/// "Smallest failing size: M=128, N=256 (1 tile missed)", or how far the search went.
std::string describe(const FailureSearch& search);

} // namespace ks
