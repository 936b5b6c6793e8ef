#include "core/space/index/cost_model.h"

#include "core/space/index/builder.h"
#include "core/space/index/chains.h"

namespace ks::index {
namespace {

double productOver(const Groups& groups, const DimensionSet& dimensions)
{
    double rows = 1;
    for (const auto& group : groups)
        rows *= (group->dimensions() & dimensions).any() ? group->graph().rows().toDouble() : 1;
    return rows;
}

} // namespace

CostModel::CostModel(const Groups& groups, Conditions& conditions, std::span<Condition* const> applied)
    : m_groups(groups), m_conditions(conditions), m_applied(applied), m_estimator(groups, conditions, applied)
{
    std::map<TermId, std::size_t> described;
    for (const Condition* condition : applied)
        describe(condition->term, described);
}

std::size_t CostModel::describe(TermId id, std::map<TermId, std::size_t>& described)
{
    if (const auto found = described.find(id); found != described.end())
        return found->second;
    const Term& term = m_conditions.circuit()[id];
    const Bounds& bounds = m_conditions.bounds()[id];
    std::vector<TermId> operands;
    std::ranges::transform(chainOf(m_conditions, id), std::back_inserter(operands), &Link::term);
    Part part{.dimensions = m_conditions.dimensionsOf(id),
              .range = bounds.high - bounds.low,
              .isChain = !operands.empty(),
              .isProduct = term.op == Op::Multiply};
    for (const TermId operand : part.isChain ? operands : term.operands) {
        if (m_conditions.dimensionsOf(operand).any()) {
            part.operands.push_back(describe(operand, described));
            part.values *= m_parts[part.operands.back()].values;
        }
    }
    if (term.op == Op::Variable)
        part.values = static_cast<double>(m_conditions.cellsOf(term.cell).size());
    part.values = std::min(part.values, productOver(m_groups, part.dimensions));
    if (bounds.isWhole)
        part.values = std::min(part.values, part.range + 1);
    m_parts.push_back(std::move(part));
    return described[id] = m_parts.size() - 1;
}

bool CostModel::isPlaced(const Plan& plan, std::size_t group) const
{
    return isSubset(m_groups[group]->dimensions(), plan.sample->dimensions);
}

Plan CostModel::extended(Plan plan, std::size_t group)
{
    const Graph& graph = m_groups[group]->graph();
    const double rowsBefore = plan.sample->rows;
    const double trials = plan.states * static_cast<double>(graph.edgeCount());
    plan.sample = &m_estimator.extend(*plan.sample, group);
    plan.order.push_back(group);
    const double growth = std::min(plan.sample->rows / rowsBefore, graph.rows().toDouble());
    // An edge that passes is looked up and stored, and a state is stored and merged: both cost more than a trial.
    plan.cost += trials * (1 + 3 * growth / graph.rows().toDouble());
    plan.states = std::min(plan.states * growth, distinctStates(plan));
    plan.states = std::max(1.0, plan.cost < m_measuredBelow ? measuredStates(plan) : plan.states);
    plan.cost += 6 * plan.states;
    m_work += static_cast<double>(m_parts.size() + 4 * plan.order.size());
    return plan;
}

double CostModel::measuredStates(const Plan& plan)
{
    const auto [entry, isNew] = m_measured.try_emplace(plan.sample->dimensions);
    if (!isNew)
        return entry->second;
    Groups ordered;
    for (const std::size_t group : plan.order)
        ordered.push_back(m_groups[group]);
    std::ranges::copy_if(m_groups, std::back_inserter(ordered),
                         [&](const auto& group) { return !isSubset(group->dimensions(), plan.sample->dimensions); });
    Budget budget({}, static_cast<std::uint64_t>(m_measuredBelow));
    try {
        entry->second =
            static_cast<double>(countStates(ordered, plan.sample->dimensions.count(), m_conditions, m_applied, budget));
    } catch (const TooLarge&) {
        entry->second = std::max(plan.states, m_measuredBelow);
    }
    m_work += plan.cost + static_cast<double>(budget.trials() + 100 * m_parts.size());
    return entry->second;
}

double CostModel::runningTotals(const Part& chain, std::span<const std::size_t> known) const
{
    double combinations = 1;
    double range = 1;
    for (std::size_t i = 0; i < known.size(); ++i) {
        const Part& operand = m_parts[known[i]];
        // Products of similar factors repeat in every order of them.
        combinations *= chain.isProduct ? 1 + (operand.values - 1) / static_cast<double>(i + 1) : operand.values;
        range = chain.isProduct ? range * (operand.range + 1) : range + operand.range;
    }
    return std::min(combinations, range);
}

double CostModel::distinctStates(const Plan& plan)
{
    const DimensionSet& placed = plan.sample->dimensions;
    double byTerms = 1;
    DimensionSet read;
    std::vector<bool> isCounted(m_parts.size());
    std::vector<std::size_t> known;
    for (const Part& part : m_parts) {
        if (isSubset(part.dimensions, placed))
            continue;
        known.clear();
        for (const std::size_t operand : part.operands) {
            if (isSubset(m_parts[operand].dimensions, placed) && !isCounted[operand]) {
                known.push_back(operand);
                read |= m_parts[operand].dimensions;
            }
        }
        if (part.isChain && known.size() > 1) {
            byTerms *= runningTotals(part, known);
            continue;
        }
        for (const std::size_t operand : known) {
            byTerms *= m_parts[operand].values;
            isCounted[operand] = true;
        }
    }
    const RowEstimator::Sample* ofRead = &m_estimator.start();
    for (const std::size_t group : plan.order) {
        if ((m_groups[group]->dimensions() & read).any())
            ofRead = &m_estimator.extend(*ofRead, group);
    }
    return std::min(byTerms, ofRead->rows);
}

} // namespace ks::index
