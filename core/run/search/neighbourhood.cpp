#include "core/run/search/neighbourhood.h"

#include "core/space/row_shuffle.h"

#include <algorithm>
#include <utility>

namespace ks {

/// In random order. std::shuffle would give other choices with another standard library.
template <typename Item>
void Neighbourhood::keepRandom(std::vector<Item>& items, std::size_t count)
{
    count = std::min(count, items.size());
    for (std::size_t i = 0; i < count; ++i)
        std::swap(items[i], items[i + m_random() % (items.size() - i)]);
    items.resize(count);
}

Config Neighbourhood::anyRow()
{
    return m_rows.pick(randomBelow(m_rows.count(), m_random));
}

std::vector<std::uint32_t> Neighbourhood::alternatives(const SearchAxes::Axis& axis, std::uint32_t current)
{
    constexpr std::ptrdiff_t most = 32;
    const std::vector<std::uint32_t>& all = axis.positions;
    const std::ptrdiff_t count = std::ssize(all);
    if (count <= most)
        return all;

    // Steps of 1, 2, 4, ... either way along the values, and some values from anywhere.
    std::vector<std::uint32_t> some;
    const std::ptrdiff_t rank = std::ranges::find(all, current) - all.begin();
    for (std::ptrdiff_t step = 1; step < count; step *= 2)
        some.insert(some.end(), {all[std::max(rank - step, std::ptrdiff_t{0})], all[std::min(rank + step, count - 1)]});
    for (int i = 0; i < most / 2; ++i)
        some.push_back(all[m_random() % all.size()]);
    return some;
}

std::vector<Config> Neighbourhood::adjacentTo(const Config& config)
{
    constexpr std::size_t mostTried = 400;
    constexpr std::size_t mostGiven = 80;
    std::vector<std::pair<std::size_t, std::uint32_t>> moves;
    for (const SearchAxes::Axis& axis : m_axes.axes()) {
        for (const std::uint32_t position : alternatives(axis, config[axis.dimension])) {
            if (position != config[axis.dimension])
                moves.emplace_back(axis.dimension, position);
        }
    }
    keepRandom(moves, mostTried);

    std::vector<Config> rows;
    Config moved = config;
    for (const auto& [dimension, position] : moves) {
        moved[dimension] = position;
        if (rows.size() < mostGiven && m_rows.contains(moved))
            rows.push_back(moved);
        moved[dimension] = config[dimension];
    }
    return rows;
}

Config Neighbourhood::near(const Config& config)
{
    // Start anywhere, and take over the config's values one by one wherever the result is still a row.
    Config row = anyRow();
    std::vector<std::size_t> differing;
    for (const SearchAxes::Axis& axis : m_axes.axes()) {
        if (row[axis.dimension] != config[axis.dimension])
            differing.push_back(axis.dimension);
    }
    keepRandom(differing, differing.size() - std::min<std::size_t>(differing.size(), 2 + m_random() % 2));

    // A value that a constraint refused may pass once the others have moved.
    for (int pass = 0; pass < 2; ++pass) {
        std::erase_if(differing, [&](std::size_t dimension) {
            const std::uint32_t before = std::exchange(row[dimension], config[dimension]);
            const bool isRow = m_rows.contains(row);
            if (!isRow)
                row[dimension] = before;
            return isRow;
        });
    }
    return row;
}

} // namespace ks
