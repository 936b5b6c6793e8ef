#pragma once

#include "core/base/spill_rows.h"

#include <array>
#include <cstdint>

namespace ks {

/// Cubes along x, y and z.
using Grid = std::array<std::uint64_t, 3>;

/// The most cubes that every device takes along one dimension of a grid.
constexpr std::uint64_t portableGridLimit = 65'535;
constexpr std::uint64_t maxGridLimit = UINT32_MAX;

/// One row up to `limit`. Past it, the fewest rows that divide the cubes evenly or, failing that, full rows and a last
/// one with spare cubes. There must be no more than `limit` squared.
Grid layOutGrid(std::uint64_t cubes, std::uint64_t limit);

} // namespace ks
