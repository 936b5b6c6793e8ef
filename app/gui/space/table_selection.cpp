#include "app/gui/space/table_selection.h"

#include <algorithm>

namespace ks::gui {

void TableSelection::adopt(Rows selected)
{
    if (selected != m_selected)
        forgetRanges();
    m_selected = std::move(selected);
}

void TableSelection::selectOnly(const Rows& rows, const Count& row)
{
    m_anchor = row;
    m_ranges = {{row, row + 1}};
    m_selected = selectRows(rows, *m_ranges);
}

void TableSelection::extendTo(const Rows& rows, const Count& row)
{
    if (!m_ranges || m_ranges->empty())
        m_ranges = std::vector<RowRange>(1);
    m_anchor = std::min(m_anchor, rows->count() - 1);
    m_ranges->back() = {std::min(m_anchor, row), std::max(m_anchor, row) + 1};
    m_selected = selectRows(rows, *m_ranges);
}

void TableSelection::toggle(const Rows& rows, const Count& row)
{
    if (!m_ranges)
        findRanges(rows);
    std::vector<RowRange> kept;
    bool wasSelected = false;
    for (const RowRange& range : *m_ranges) {
        const bool holdsRow = range.first <= row && row < range.end;
        wasSelected |= holdsRow;
        if (holdsRow)
            kept.insert(kept.end(), {{range.first, row}, {row + 1, range.end}});
        else
            kept.push_back(range);
    }
    if (!wasSelected)
        kept.push_back({row, row + 1});
    std::erase_if(kept, [](const RowRange& range) { return range.first == range.end; });
    m_anchor = row;
    m_ranges = std::move(kept);
    m_selected = selectRows(rows, *m_ranges);
}

bool TableSelection::contains(const Count& row, const Config& config) const
{
    if (!m_ranges)
        return m_selected && m_selected->contains(config);
    return std::ranges::any_of(*m_ranges,
                               [&row](const RowRange& range) { return range.first <= row && row < range.end; });
}

void TableSelection::findRanges(const Rows& rows)
{
    // Finding a row's number takes a descent, so a large selection from elsewhere starts afresh instead.
    constexpr std::uint64_t mostRowsLocated = 2000;
    m_ranges.emplace();
    if (m_selected && m_selected->count() == rows->count()) {
        m_ranges->push_back({0, rows->count()});
    } else if (m_selected && m_selected->count() <= mostRowsLocated) {
        m_selected->visit(0, [&](const Config& config) {
            if (const auto row = rows->rowOf(config))
                m_ranges->push_back({*row, *row + 1});
            return true;
        });
    }
}

} // namespace ks::gui
