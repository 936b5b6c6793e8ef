#include "core/space/selection.h"

#include <algorithm>

namespace ks {
namespace {

class SelectedRows : public RowSource {
public:
    /// The ranges ascend and do not touch.
    SelectedRows(Rows rows, std::vector<RowRange> ranges) : m_rows(std::move(rows)), m_ranges(std::move(ranges))
    {
        for (const RowRange& range : m_ranges)
            m_firstRows.push_back(m_firstRows.back() + (range.end - range.first));
    }

    const std::shared_ptr<const KernelSpec>& spec() const override { return m_rows->spec(); }
    Count count() const override { return m_firstRows.back(); }

    void visit(const Count& first, const std::function<bool(const Config&)>& visitor) const override
    {
        bool goesOn = true;
        for (Count row = first; goesOn && row < m_firstRows.back();) {
            const std::size_t i = std::ranges::upper_bound(m_firstRows, row) - m_firstRows.begin() - 1;
            std::uint64_t left = (m_firstRows[i + 1] - row).clamped();
            m_rows->visit(m_ranges[i].first + (row - m_firstRows[i]), [&](const Config& config) {
                goesOn = visitor(config);
                return goesOn && --left > 0;
            });
            row = m_firstRows[i + 1];
        }
    }

    std::optional<Count> rowOf(const Config& config) const override
    {
        const std::optional<Count> row = m_rows->rowOf(config);
        if (!row)
            return std::nullopt;
        const auto range = std::ranges::upper_bound(m_ranges, *row, {}, &RowRange::end);
        if (range == m_ranges.end() || *row < range->first)
            return std::nullopt;
        return m_firstRows[range - m_ranges.begin()] + (*row - range->first);
    }

private:
    Rows m_rows;
    std::vector<RowRange> m_ranges;
    std::vector<Count> m_firstRows{0}; ///< Of each range within the selection, and then the end.
};

} // namespace

Rows selectRows(const Rows& rows, std::vector<RowRange> ranges)
{
    std::ranges::sort(ranges, {}, &RowRange::first);
    std::vector<RowRange> merged;
    for (RowRange& range : ranges) {
        range.end = std::min(range.end, rows->count());
        if (range.first >= range.end)
            continue;
        if (!merged.empty() && range.first <= merged.back().end)
            merged.back().end = std::max(merged.back().end, range.end);
        else
            merged.push_back(range);
    }
    if (merged.size() == 1 && merged[0] == RowRange{0, rows->count()})
        return rows;
    return std::make_shared<SelectedRows>(rows, std::move(merged));
}

} // namespace ks
