#include "core/space/filter_scan.h"
#include "core/space/index/cursor.h"
#include "core/space/index/narrowing.h"
#include "core/space/index/nearest.h"
#include "core/space/index/projection.h"
#include "core/space/index/views.h"

namespace ks {
namespace {

using namespace index;

/// A product of groups, none of them empty.
class IndexRows : public RowSource {
public:
    IndexRows(std::shared_ptr<const KernelSpec> spec, Groups groups)
        : m_spec(std::move(spec)), m_groups(std::move(groups)), m_count(rowsOf(m_groups))
    {}

    const std::shared_ptr<const KernelSpec>& spec() const override { return m_spec; }
    Count count() const override { return m_count; }

    void visit(const Count& first, const std::function<bool(const Config&)>& visitor) const override
    {
        if (first >= m_count)
            return;
        Cursor cursor(m_groups, width());
        cursor.seekRow(first);
        while (visitor(cursor.config()) && cursor.advance()) {
        }
    }

    std::optional<Count> rowOf(const Config& config) const override
    {
        return contains(config) ? std::optional(Cursor(m_groups, width()).seekConfig(config)) : std::nullopt;
    }

    bool contains(const Config& config) const override
    {
        return config.size() == width() &&
               std::ranges::all_of(m_groups, [&](const auto& group) { return group->graph().contains(config); });
    }

    Config pick(const Count& number) const override
    {
        Config config(width());
        Count rest = number;
        for (const auto& group : m_groups) {
            group->graph().pick(rest % group->graph().rows(), config);
            rest /= group->graph().rows();
        }
        return config;
    }

    ValueCounts valueCounts() const override
    {
        ValueCounts counts(width());
        for (const auto& group : m_groups) {
            const Graph& graph = group->graph();
            const Count others = m_count / graph.rows();
            ValueCounts inGroup = graph.valueCounts(0, graph.layers().size());
            for (std::size_t i = 0; i < inGroup.size(); ++i) {
                const std::size_t dimension = graph.layers()[i].dimension;
                counts[dimension] = std::move(inGroup[i]);
                for (Count& rows : counts[dimension])
                    rows *= others;
                counts[dimension].resize(m_spec->dimensions[dimension].values.size());
            }
        }
        return counts;
    }

    std::vector<Config> nearest(const Config& config, std::size_t limit) const override
    {
        const Distance distance(*m_spec, config);
        return distance.withFewestChanges(nearestRows(m_groups, distance, limit));
    }

    Rows distinctIn(std::span<const std::size_t> dimensions, const Progress& progress) const override
    {
        DimensionSet kept;
        for (const std::size_t dimension : dimensions)
            kept.set(dimension);
        Budget budget(progress);
        Groups combinations = m_groups;
        Groups projected;
        for (auto& group : combinations) {
            if (isSubset(group->dimensions(), kept))
                continue;
            projected.push_back(group);
            group = std::make_shared<Group>(project(group->graph(), kept, budget));
        }
        return projected.empty() ? shared_from_this()
                                 : representativeView(with(std::move(combinations)), std::move(projected), kept);
    }

    Rows withValues(std::size_t dimension, std::span<const std::uint32_t> positions) const override
    {
        Groups groups = m_groups;
        auto& group = groups[groupOf(groups, dimension)];
        group = std::make_shared<Group>(group->graph().restricted(group->graph().layerOf(dimension), positions));
        return group->graph().rows() == 0 ? explicitRows(m_spec, {}) : with(std::move(groups));
    }

    Rows filtered(std::span<const Expression> filters, const Progress& progress) const override
    {
        std::vector<Formula> formulas;
        for (const Expression& filter : filters)
            formulas.push_back(m_spec->scope.bind(filter));
        Narrowed narrowed = narrow(*m_spec, m_groups, formulas, progress);
        if (!narrowed.groups)
            return explicitRows(m_spec, {});
        if (const auto fault = findFault(*m_spec, narrowed, progress))
            forConfig(*m_spec, fault->config, [&] { fault->formula.evaluate(valuesOf(*m_spec, fault->config)); });
        return with(std::move(*narrowed.groups));
    }

    Rows sortedBy(std::size_t dimension, bool descending) const override
    {
        return sortedView(shared_from_this(), dimension, descending);
    }

private:
    std::size_t width() const { return m_spec->dimensions.size(); }
    Rows with(Groups groups) const { return std::make_shared<IndexRows>(m_spec, std::move(groups)); }

    std::shared_ptr<const KernelSpec> m_spec;
    Groups m_groups;
    Count m_count;
};

} // namespace

Rows indexRows(std::shared_ptr<const KernelSpec> spec, std::span<const Constraint> constraints,
               const Progress& progress)
{
    std::vector<Expression> filters;
    std::ranges::transform(constraints, std::back_inserter(filters), &Constraint::expression);
    Groups groups = freeGroups(*spec);
    return IndexRows(std::move(spec), std::move(groups)).filtered(filters, progress);
}

} // namespace ks
