#include "core/space/index/planner.h"

#include "core/space/index/cost_model.h"

#include <numeric>
#include <utility>

namespace ks::index {
namespace {

/// Looks for a cheap order, for a fraction of the time that the best one so far would take to build.
class Search {
public:
    Search(CostModel& model, std::span<const std::size_t> canonical) : m_model(model)
    {
        consider(canonical);
        m_best.cost /= 1.5;
    }

    const std::vector<std::size_t>& best() const { return m_best.order; }

    bool consider(std::span<const std::size_t> order)
    {
        Plan plan = m_model.start();
        for (const std::size_t group : order) {
            plan = m_model.extended(std::move(plan), group);
            if (m_best.sample && plan.cost >= 0.98 * m_best.cost)
                return false;
        }
        m_best = std::move(plan);
        return true;
    }

    /// Always takes the group that leaves the fewest states; of equals, the earlier in `candidates`.
    void considerGreedy(std::span<const std::size_t> candidates)
    {
        Plan plan = m_model.start();
        while (plan.order.size() < candidates.size() && isWorthIt()) {
            std::vector<Plan> longer;
            for (const std::size_t group : candidates) {
                if (!m_model.isPlaced(plan, group))
                    longer.push_back(m_model.extended(plan, group));
            }
            plan = *std::ranges::min_element(longer, {}, &Plan::states);
        }
        if (plan.order.size() == candidates.size())
            consider(plan.order);
    }

    /// Moves one group at a time to wherever that helps, until nothing does.
    void improve()
    {
        for (bool hasImproved = true; std::exchange(hasImproved, false);) {
            for (const std::size_t group : std::vector(best())) {
                for (std::size_t place = best().size(); place-- > 0 && isWorthIt();) {
                    std::vector<std::size_t> order = best();
                    std::erase(order, group);
                    order.insert(order.begin() + static_cast<std::ptrdiff_t>(place), group);
                    hasImproved |= order != best() && consider(order);
                }
            }
        }
    }

    /// Estimates can be far out. Before a long build, it pays to search again with the states of short starts counted.
    void improveByMeasuring()
    {
        constexpr double longBuild = 1e7;
        if (m_best.cost < longBuild)
            return;
        m_model.measureBelow(std::min(m_best.cost / 32, longBuild / 4));
        consider(std::exchange(m_best, {}).order);
        improve();
    }

private:
    bool isWorthIt() const
    {
        constexpr double mostWork = 1e8;
        return m_model.work() < std::min(m_best.cost / 2, mostWork);
    }

    CostModel& m_model;
    Plan m_best;
};

/// The order in which the conditions first name the groups, which is the best one for a long sum or product.
std::vector<std::size_t> writtenOrder(const Groups& groups, Conditions& conditions, std::span<Condition* const> applied)
{
    std::vector<std::size_t> order;
    for (const TermId id : conditions.termsUnder(termsOf(applied))) {
        if (conditions.circuit()[id].op != Op::Variable)
            continue;
        const std::size_t group = groupOf(groups, conditions.circuit()[id].cell);
        if (std::ranges::count(order, group) == 0)
            order.push_back(group);
    }
    return order;
}

} // namespace

Groups planOrder(Groups groups, Conditions& conditions, std::span<Condition* const> applied)
{
    constexpr std::uint64_t quickInAnyOrder = 4096;
    std::ranges::sort(groups, {}, [](const auto& group) { return group->graph().firstDimension(); });
    if (rowsOf(groups) <= quickInAnyOrder)
        return groups;

    std::vector<std::size_t> canonical(groups.size());
    std::iota(canonical.begin(), canonical.end(), 0);
    const std::vector<std::size_t> written = writtenOrder(groups, conditions, applied);
    CostModel model(groups, conditions, applied);
    Search search(model, canonical);
    search.consider(written);
    search.considerGreedy(written);
    search.improve();
    search.improveByMeasuring();

    Groups ordered;
    for (const std::size_t group : search.best())
        ordered.push_back(groups[group]);
    return ordered;
}

} // namespace ks::index
