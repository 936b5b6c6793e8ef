#pragma once

#include "core/run/search/search_axes.h"

#include <random>

namespace ks {

/// Draws rows to consider. All that it gives are rows, and its work is bounded whatever the size of the space.
class Neighbourhood {
public:
    Neighbourhood(const RowSource& rows, const SearchAxes& axes, std::uint64_t seed)
        : m_rows(rows), m_axes(axes), m_random(seed)
    {}

    Config anyRow();
    /// Rows that differ from `config` in one dimension: all of them, or a sample where they are many.
    std::vector<Config> adjacentTo(const Config& config);
    /// A row that differs from `config` in a few dimensions, even where constraints tie those together.
    Config near(const Config& config);

private:
    std::vector<std::uint32_t> alternatives(const SearchAxes::Axis& axis, std::uint32_t current);
    template <typename Item>
    void keepRandom(std::vector<Item>& items, std::size_t count);

    const RowSource& m_rows;
    const SearchAxes& m_axes;
    std::mt19937_64 m_random;
};

} // namespace ks
