#include "core/tile/grid.h"

namespace ks {

Grid layOutGrid(std::uint64_t cubes, std::uint64_t limit)
{
    if (cubes <= limit)
        return {cubes, 1, 1};
    const std::uint64_t fewestRows = divideRoundingUp(cubes, limit);
    // A divisor past the square root has a partner below it, which would have been met first.
    for (std::uint64_t rows = fewestRows; rows <= cubes / rows; ++rows) {
        if (cubes % rows == 0)
            return {cubes / rows, rows, 1};
    }
    return {limit, fewestRows, 1};
}

} // namespace ks
