#pragma once

#include <cstdint>

namespace ks {

constexpr std::uint64_t divideRoundingUp(std::uint64_t dividend, std::uint64_t divisor)
{
    return dividend == 0 ? 0 : (dividend - 1) / divisor + 1;
}

/// The fewest rows of at most `limit` that divide the cubes evenly or, failing that, that hold them.
constexpr std::uint64_t spillRows(std::uint64_t cubes, std::uint64_t limit)
{
    if (cubes <= limit)
        return 1;
    const std::uint64_t fewest = divideRoundingUp(cubes, limit);
    // A divisor past the square root has a partner below it, which would have been met first.
    for (std::uint64_t rows = fewest; rows <= cubes / rows; ++rows) {
        if (cubes % rows == 0)
            return rows;
    }
    return fewest;
}

} // namespace ks
