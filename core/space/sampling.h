#pragma once

#include "core/space/row_source.h"

#include <map>
#include <random>

namespace ks {

/// Uniform from 0 to `bound` - 1, and the same on every platform. `bound` must not be 0.
Count randomBelow(const Count& bound, std::mt19937_64& random);

/// Deals the numbers below `size` in uniformly random order, with memory only for those dealt.
/// RowSource::pick() turns them into configs.
class Shuffle {
public:
    Shuffle(Count size, std::uint64_t seed) : m_left(std::move(size)), m_random(seed) {}

    std::optional<Count> next();

private:
    Count m_left;
    std::mt19937_64 m_random;
    std::map<Count, Count> m_moved;
};

/// `size` rows drawn uniformly without replacement, in canonical order; `rows` itself if it has no more than that.
/// A sample of more than a million is an Error.
Rows sampleRows(const Rows& rows, std::uint64_t size, std::uint64_t seed, const Progress& progress = {});

} // namespace ks
