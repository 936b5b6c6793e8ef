#include "core/tile/grid.h"

namespace ks {

Grid layOutGrid(std::uint64_t cubes, std::uint64_t limit)
{
    const std::uint64_t rows = spillRows(cubes, limit);
    return {cubes % rows == 0 ? cubes / rows : limit, rows, 1};
}

} // namespace ks
