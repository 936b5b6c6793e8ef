#include "core/space/index/views.h"

#include "core/space/index/projection.h"
#include "core/space/value_order.h"

namespace ks::index {
namespace {

/// One run of rows after another, each the index restricted to a value.
class SortedView : public RowSource {
public:
    SortedView(Rows index, std::size_t dimension, bool descending)
        : m_index(std::move(index)), m_dimension(dimension), m_descending(descending),
          m_ranks(valueRanks(spec()->dimensions[dimension], descending))
    {
        const std::vector<Count> counts = std::move(m_index->valueCounts()[dimension]);
        m_firstRows.resize(std::ranges::max(m_ranks) + 2);
        for (std::uint32_t position = 0; position < counts.size(); ++position) {
            m_firstRows[m_ranks[position] + 1] += counts[position];
            if (counts[position] != 0)
                m_used.push_back(position);
        }
        for (std::size_t rank = 1; rank < m_firstRows.size(); ++rank)
            m_firstRows[rank] += m_firstRows[rank - 1];
        std::ranges::stable_sort(m_used, {}, [this](std::uint32_t position) { return m_ranks[position]; });
    }

    const std::shared_ptr<const KernelSpec>& spec() const override { return m_index->spec(); }
    Count count() const override { return m_index->count(); }
    ValueCounts valueCounts() const override { return m_index->valueCounts(); }
    Config pick(const Count& number) const override { return m_index->pick(number); }
    bool contains(const Config& config) const override { return m_index->contains(config); }

    void visit(const Count& first, const std::function<bool(const Config&)>& visitor) const override
    {
        bool goesOn = true;
        for (Count row = first; goesOn && row < m_firstRows.back();) {
            const std::size_t rank = std::ranges::upper_bound(m_firstRows, row) - m_firstRows.begin() - 1;
            run(rank)->visit(row - m_firstRows[rank], [&](const Config& config) { return goesOn = visitor(config); });
            row = m_firstRows[rank + 1];
        }
    }

    std::optional<Count> rowOf(const Config& config) const override
    {
        if (!contains(config))
            return std::nullopt;
        const std::uint32_t rank = m_ranks[config[m_dimension]];
        return m_firstRows[rank] + *run(rank)->rowOf(config);
    }

    std::vector<Config> nearest(const Config& config, std::size_t limit) const override
    {
        return m_index->nearest(config, limit);
    }

    Rows distinctIn(std::span<const std::size_t> dimensions, const Progress& progress) const override
    {
        return m_index->distinctIn(dimensions, progress);
    }

    Rows withValues(std::size_t dimension, std::span<const std::uint32_t> positions) const override
    {
        return m_index->withValues(dimension, positions)->sortedBy(m_dimension, m_descending);
    }

    Rows filtered(std::span<const Expression> filters, const Progress& progress) const override
    {
        return m_index->filtered(filters, progress)->sortedBy(m_dimension, m_descending);
    }

    Rows sortedBy(std::size_t dimension, bool descending) const override
    {
        return m_index->sortedBy(dimension, descending);
    }

private:
    Rows run(std::uint32_t rank) const
    {
        const auto rankOf = [this](std::uint32_t position) { return m_ranks[position]; };
        return m_index->withValues(m_dimension, std::ranges::equal_range(m_used, rank, {}, rankOf));
    }

    Rows m_index;
    std::size_t m_dimension;
    bool m_descending;
    std::vector<std::uint32_t> m_ranks; ///< By position.
    std::vector<std::uint32_t> m_used;  ///< Positions, by rank.
    std::vector<Count> m_firstRows;     ///< By rank, and then the end.
};

class RepresentativeView : public RowSource {
public:
    RepresentativeView(Rows combinations, Groups groups, const DimensionSet& kept)
        : m_combinations(std::move(combinations)), m_groups(std::move(groups)), m_kept(kept)
    {}

    const std::shared_ptr<const KernelSpec>& spec() const override { return m_combinations->spec(); }
    Count count() const override { return m_combinations->count(); }
    Config pick(const Count& number) const override { return completed(m_combinations->pick(number)); }

    void visit(const Count& first, const std::function<bool(const Config&)>& visitor) const override
    {
        m_combinations->visit(first, [&](const Config& combination) { return visitor(completed(combination)); });
    }

    std::optional<Count> rowOf(const Config& config) const override
    {
        Config combination = config;
        for (std::size_t i = 0; i < config.size(); ++i)
            combination[i] = m_kept[i] ? config[i] : 0;
        const std::optional<Count> row = m_combinations->rowOf(combination);
        return row && completed(combination) == config ? row : std::nullopt;
    }

    Rows sortedBy(std::size_t dimension, bool descending) const override
    {
        return m_kept[dimension] ? representativeView(m_combinations->sortedBy(dimension, descending), m_groups, m_kept)
                                 : RowSource::sortedBy(dimension, descending);
    }

private:
    Config completed(Config config) const
    {
        for (const auto& group : m_groups)
            complete(group->graph(), m_kept, config);
        return config;
    }

    Rows m_combinations;
    Groups m_groups;
    DimensionSet m_kept;
};

} // namespace

Rows sortedView(Rows index, std::size_t dimension, bool descending)
{
    return std::make_shared<SortedView>(std::move(index), dimension, descending);
}

Rows representativeView(Rows combinations, Groups groups, const DimensionSet& kept)
{
    return std::make_shared<RepresentativeView>(std::move(combinations), std::move(groups), kept);
}

} // namespace ks::index
