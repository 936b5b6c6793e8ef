#include "core/space/index/planner.h"

#include <numeric>
#include <random>
#include <unordered_set>

namespace ks::index {
namespace {

/// The first groups of an order, with estimates.
struct Plan {
    std::vector<std::size_t> order;
    DimensionSet placed;
    double states = 1;
    double cost = 0; ///< In trials of one edge from one state.
};

bool isSubset(const DimensionSet& part, const DimensionSet& whole)
{
    return (part & ~whole).none();
}

/// Estimates the states of a build from how often each condition holds and how many values each term can have.
class CostModel {
public:
    CostModel(const Groups& groups, Conditions& conditions, std::span<Condition* const> applied)
    {
        std::vector<Config> sample(Program::batchSize / 2, Config(maxDimensions));
        std::minstd_rand random;
        for (const auto& group : groups) {
            const Graph& graph = group->graph();
            Unit& unit =
                m_units.emplace_back(Unit{{}, graph.rows().toDouble(), static_cast<double>(graph.edgeCount())});
            for (const Layer& layer : graph.layers())
                unit.dimensions.set(layer.dimension);
            for (Config& config : sample)
                graph.pick(graph.rows() * (random() - 1) / std::minstd_rand::max(), config);
        }
        for (const Condition* condition : applied)
            m_filters.push_back({conditions.dimensionsOf(condition->term), passRate(conditions, *condition, sample)});
        describeTerms(conditions, conditions.termsOf(applied));
    }

    std::size_t size() const { return m_units.size(); }
    const DimensionSet& dimensionsOf(std::size_t group) const { return m_units[group].dimensions; }
    double workPerEstimate() const { return static_cast<double>(m_parts.size() + m_filters.size() + m_units.size()); }

    /// The estimates of the plan with this group next. Its order is left to the caller.
    Plan extended(const Plan& plan, std::size_t group) const
    {
        const Unit& unit = m_units[group];
        Plan next{.placed = plan.placed | unit.dimensions};
        double rate = 1;
        for (const Filter& filter : m_filters) {
            if (isSubset(filter.dimensions, next.placed) && !isSubset(filter.dimensions, plan.placed))
                rate *= filter.rate;
        }
        next.states = std::max(1.0, std::min(plan.states * unit.rows * rate, distinctStates(next.placed)));
        // An edge that passes is looked up and stored, and a state is stored and merged: both cost more than a trial.
        next.cost = plan.cost + plan.states * unit.edges * (1 + 3 * rate) + 6 * next.states;
        return next;
    }

private:
    struct Unit {
        DimensionSet dimensions;
        double rows;
        double edges;
    };

    struct Filter {
        DimensionSet dimensions;
        double rate;
    };

    /// A term that must be remembered from when its dimensions are placed until those of all its users are.
    struct Part {
        DimensionSet dimensions;
        DimensionSet users;
        double values = 1;
    };

    static double passRate(Conditions& conditions, const Condition& condition, std::span<const Config> sample)
    {
        Program program(conditions.circuit(), std::span(&condition.term, 1));
        for (std::size_t i = 0; i < program.inputs().size(); ++i) {
            const std::size_t dimension = conditions.circuit()[program.inputs()[i]].cell;
            const std::vector<Cell>& cells = conditions.cellsOf(dimension);
            std::ranges::transform(sample, program.input(i), [&](const Config& row) { return cells[row[dimension]]; });
        }
        program.run(sample.size());
        const auto passed = std::ranges::count_if(std::span(program.output(0), sample.size()),
                                                  [&](Cell verdict) { return conditions.keeps(verdict); });
        return (static_cast<double>(passed) + 0.5) / (static_cast<double>(sample.size()) + 0.5);
    }

    void describeTerms(Conditions& conditions, std::span<const TermId> terms)
    {
        std::vector<Part> parts(conditions.circuit().size());
        for (const TermId id : terms) {
            const Term& term = conditions.circuit()[id];
            Part& part = parts[id];
            part.dimensions = conditions.dimensionsOf(id);
            for (const TermId operand : term.operands) {
                parts[operand].users |= part.dimensions;
                part.values *= parts[operand].values;
            }
            if (term.op == Op::Variable)
                part.values = static_cast<double>(conditions.cellsOf(term.cell).size());
            part.values = std::min(part.values, rowsOver(part.dimensions));
            if (const Bounds& bounds = conditions.bounds()[id]; bounds.isWhole)
                part.values = std::min(part.values, bounds.high - bounds.low + 1);
        }
        std::ranges::copy_if(parts, std::back_inserter(m_parts), [](const Part& part) {
            return part.dimensions.any() && !isSubset(part.users, part.dimensions);
        });
    }

    double rowsOver(const DimensionSet& dimensions) const
    {
        double rows = 1;
        for (const Unit& unit : m_units)
            rows *= (unit.dimensions & dimensions).any() ? unit.rows : 1;
        return rows;
    }

    double distinctStates(const DimensionSet& placed) const
    {
        double byTerms = 1;
        DimensionSet read;
        for (const Part& part : m_parts) {
            if (isSubset(part.dimensions, placed) && !isSubset(part.users, placed)) {
                byTerms *= part.values;
                read |= part.dimensions;
            }
        }
        double byRows = rowsOver(read);
        for (const Filter& filter : m_filters)
            byRows *= isSubset(filter.dimensions, read) ? filter.rate : 1;
        return std::min(byTerms, byRows);
    }

    std::vector<Unit> m_units;
    std::vector<Filter> m_filters;
    std::vector<Part> m_parts;
};

Plan planOf(const CostModel& model, std::vector<std::size_t> order)
{
    Plan plan;
    for (const std::size_t group : order)
        plan = model.extended(plan, group);
    plan.order = std::move(order);
    return plan;
}

/// Extends the `width` most promising plans by one group at a time. Of equals, it takes the earlier in `candidates`.
Plan beamSearch(const CostModel& model, std::span<const std::size_t> candidates, std::size_t width)
{
    struct Step {
        Plan plan;
        const Plan* parent;
        std::size_t group;
    };
    std::vector<Plan> beam(1);
    for (std::size_t left = candidates.size(); left > 0; --left) {
        std::vector<Step> steps;
        for (const Plan& plan : beam) {
            for (const std::size_t group : candidates) {
                if ((plan.placed & model.dimensionsOf(group)).none())
                    steps.push_back({model.extended(plan, group), &plan, group});
            }
        }
        // States weigh on every layer that follows.
        const auto weight = 8 * static_cast<double>(left);
        std::ranges::stable_sort(steps, {},
                                 [&](const Step& step) { return step.plan.cost + weight * step.plan.states; });

        std::vector<Plan> next;
        std::unordered_set<DimensionSet> seen;
        for (Step& step : steps) {
            if (next.size() == width || !seen.insert(step.plan.placed).second)
                continue;
            step.plan.order = step.parent->order;
            step.plan.order.push_back(step.group);
            next.push_back(std::move(step.plan));
        }
        beam = std::move(next);
    }
    return beam[0];
}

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

Plan bestPlan(const CostModel& model, const std::vector<std::size_t>& written)
{
    std::vector<std::size_t> canonical(model.size());
    std::iota(canonical.begin(), canonical.end(), 0);
    Plan best = planOf(model, canonical);
    best.cost /= 1.5;
    const auto consider = [&best](Plan plan) {
        if (plan.cost < best.cost)
            best = std::move(plan);
    };
    consider(planOf(model, written));

    // Searching may take a fraction of the time that it hopes to save, and never long.
    constexpr double mostWork = 5e7;
    const double workPerWidth = static_cast<double>(model.size() * model.size()) * model.workPerEstimate();
    for (std::size_t width = 1; width <= 4096; width *= 4) {
        if (static_cast<double>(width) * workPerWidth > std::min(best.cost / 2, mostWork * (width == 1 ? 4 : 1)))
            break;
        consider(beamSearch(model, written, width));
    }
    return best;
}

} // namespace

Groups planOrder(Groups groups, Conditions& conditions, std::span<Condition* const> applied)
{
    constexpr std::uint64_t quickInAnyOrder = 4096;
    std::ranges::sort(groups, {}, [](const auto& group) {
        return std::ranges::min_element(group->graph().layers(), {}, &Layer::dimension)->dimension;
    });
    if (rowsOf(groups) <= quickInAnyOrder)
        return groups;
    const Plan plan = bestPlan(CostModel(groups, conditions, applied), writtenOrder(groups, conditions, applied));
    Groups ordered;
    for (const std::size_t group : plan.order)
        ordered.push_back(groups[group]);
    return ordered;
}

} // namespace ks::index
