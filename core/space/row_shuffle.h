#pragma once

#include "core/base/count.h"

#include <map>
#include <random>

namespace ks {

/// Uniform below `bound`, which must not be 0. Equal seeds give equal numbers with every standard library.
Count randomBelow(const Count& bound, std::mt19937_64& random);

/// The numbers below a count in a seeded, uniformly random order. Its memory grows only with the numbers drawn.
class RowShuffle {
public:
    RowShuffle(Count count, std::uint64_t seed) : m_left(std::move(count)), m_random(seed) {}

    std::optional<Count> next();

private:
    Count m_left;
    std::mt19937_64 m_random;
    /// Where a Fisher-Yates shuffle's array differs from 0, 1, 2, ...
    std::map<Count, Count> m_moved;
};

} // namespace ks
