#include "app/gui/tiles/folding.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ks::gui {
namespace {

constexpr std::uint64_t longestPlainRow = 16;

} // namespace

Folding::Folding(std::uint64_t length, std::uint64_t rows, double aspect, std::uint64_t unit)
    : m_length(static_cast<std::int64_t>(length)), m_rows(static_cast<std::int64_t>(rows)), m_aspect(aspect)
{
    const double cells = static_cast<double>(length) * static_cast<double>(rows);
    std::uint64_t columns = std::bit_ceil(static_cast<std::uint64_t>(std::ceil(std::sqrt(cells / aspect))));
    if (unit <= columns)
        columns = divideRoundingUp(columns, unit) * unit;
    // A few short rows read better as they are.
    if (length <= (rows > 1 ? std::max(2 * columns, longestPlainRow) : columns))
        columns = std::max<std::uint64_t>(length, 1);
    m_columns = static_cast<std::int64_t>(columns);
    m_lines = static_cast<std::int64_t>(std::max<std::uint64_t>(divideRoundingUp(length, columns), 1));
    m_pitch = isFolded() ? m_lines + m_lines / 8 + 1 : 1;
}

CellBounds Folding::bounds() const
{
    return m_length == 0 ? CellBounds() : CellBounds{{0, m_columns}, {0, (m_rows - 1) * m_pitch + m_lines}, m_aspect};
}

CellPosition Folding::cellOf(std::uint64_t number) const
{
    const auto along = static_cast<std::int64_t>(number % m_length);
    return {along % m_columns, static_cast<std::int64_t>(number / m_length) * m_pitch + along / m_columns};
}

std::optional<std::uint64_t> Folding::numberAt(CellPosition cell) const
{
    const std::int64_t along = cell.y % m_pitch * m_columns + cell.x;
    return along < m_length ? std::optional(cell.y / m_pitch * m_length + along) : std::nullopt;
}

} // namespace ks::gui
