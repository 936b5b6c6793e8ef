#include "core/space/row_shuffle.h"

namespace ks {

Count randomBelow(const Count& bound, std::mt19937_64& random)
{
    // Drawing 64 bits more than the bound has leaves the remainder no bias that could be measured.
    if (bound.fitsUint64()) {
        const auto high = static_cast<__uint128_t>(random()) << 64;
        return static_cast<std::uint64_t>((high | random()) % bound.clamped());
    }
    const Count word = Count(UINT64_MAX) + 1;
    Count drawn = random();
    for (Count covered = 1; covered < bound; covered *= word)
        drawn = drawn * word + random();
    return drawn % bound;
}

std::optional<Count> RowShuffle::next()
{
    if (m_left == 0)
        return std::nullopt;
    const auto take = [this](const Count& place) {
        const auto moved = m_moved.extract(place);
        return moved ? moved.mapped() : place;
    };
    const Count place = randomBelow(m_left, m_random);
    Count drawn = take(place);
    m_left -= 1;
    if (place != m_left)
        m_moved.emplace(place, take(m_left));
    return drawn;
}

} // namespace ks
