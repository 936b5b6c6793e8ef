#include "core/space/index/planner.h"

#include "core/space/index/row_estimator.h"

#include <numeric>
#include <utility>

namespace ks::index {
namespace {

/// The first groups of an order, with estimates.
struct Plan {
    const RowEstimator::Sample* sample = nullptr;
    std::vector<std::size_t> order;
    double states = 1;
    double cost = 0; ///< In trials of one edge from one state.
};

/// Estimates the states of a build from the rows that the conditions leave and the values that each term can have.
class CostModel {
public:
    CostModel(const Groups& groups, Conditions& conditions, std::span<Condition* const> applied)
        : m_groups(groups), m_estimator(groups, conditions, applied)
    {
        std::vector<Part> parts(conditions.circuit().size());
        for (const TermId id : conditions.termsOf(applied)) {
            const Term& term = conditions.circuit()[id];
            Part& part = parts[id];
            part.dimensions = conditions.dimensionsOf(id);
            for (const TermId operand : term.operands) {
                parts[operand].users |= part.dimensions;
                part.values *= parts[operand].values;
            }
            if (term.op == Op::Variable)
                part.values = static_cast<double>(conditions.cellsOf(term.cell).size());
            part.values = std::min(part.values, productOver(part.dimensions));
            if (const Bounds& bounds = conditions.bounds()[id]; bounds.isWhole)
                part.values = std::min(part.values, bounds.high - bounds.low + 1);
        }
        std::ranges::copy_if(parts, std::back_inserter(m_parts), [](const Part& part) {
            return part.dimensions.any() && !isSubset(part.users, part.dimensions);
        });
    }

    Plan start() const { return {&m_estimator.start()}; }
    bool isPlaced(const Plan& plan, std::size_t group) const
    {
        return isSubset(m_groups[group]->dimensions(), plan.sample->dimensions);
    }

    /// What the estimates so far have cost, in trials.
    double work() const { return m_work + m_estimator.work(); }

    Plan extended(Plan plan, std::size_t group)
    {
        const Graph& graph = m_groups[group]->graph();
        const double rowsBefore = plan.sample->rows;
        const double trials = plan.states * static_cast<double>(graph.edgeCount());
        plan.sample = &m_estimator.extend(*plan.sample, group);
        plan.order.push_back(group);
        m_work += static_cast<double>(m_parts.size() + 4 * plan.order.size());
        const double growth = std::min(plan.sample->rows / rowsBefore, graph.rows().toDouble());
        plan.states = std::max(1.0, std::min(plan.states * growth, distinctStates(plan)));
        // An edge that passes is looked up and stored, and a state is stored and merged: both cost more than a trial.
        plan.cost += trials * (1 + 3 * growth / graph.rows().toDouble()) + 6 * plan.states;
        return plan;
    }

private:
    /// A term that must be remembered from when its dimensions are placed until those of all its users are.
    struct Part {
        DimensionSet dimensions;
        DimensionSet users;
        double values = 1;
    };

    double productOver(const DimensionSet& dimensions) const
    {
        double rows = 1;
        for (const auto& group : m_groups)
            rows *= (group->dimensions() & dimensions).any() ? group->graph().rows().toDouble() : 1;
        return rows;
    }

    double distinctStates(const Plan& plan)
    {
        const DimensionSet& placed = plan.sample->dimensions;
        double byTerms = 1;
        DimensionSet read;
        for (const Part& part : m_parts) {
            if (isSubset(part.dimensions, placed) && !isSubset(part.users, placed)) {
                byTerms *= part.values;
                read |= part.dimensions;
            }
        }
        const RowEstimator::Sample* ofRead = &m_estimator.start();
        for (const std::size_t group : plan.order) {
            if ((m_groups[group]->dimensions() & read).any())
                ofRead = &m_estimator.extend(*ofRead, group);
        }
        return std::min(byTerms, ofRead->rows);
    }

    const Groups& m_groups;
    RowEstimator m_estimator;
    std::vector<Part> m_parts;
    double m_work = 0;
};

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
    for (const TermId id : conditions.termsOf(applied)) {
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

    Groups ordered;
    for (const std::size_t group : search.best())
        ordered.push_back(groups[group]);
    return ordered;
}

} // namespace ks::index
