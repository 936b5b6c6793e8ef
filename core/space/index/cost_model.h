#pragma once

#include "core/space/index/row_estimator.h"

namespace ks::index {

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
    CostModel(const Groups& groups, Conditions& conditions, std::span<Condition* const> applied);

    Plan start() const { return {&m_estimator.start()}; }
    bool isPlaced(const Plan& plan, std::size_t group) const;
    Plan extended(Plan plan, std::size_t group);
    /// From now on, the states of a plan that costs less than this are counted by building it.
    void measureBelow(double cost) { m_measuredBelow = cost; }
    /// What the estimates so far have cost, in trials.
    double work() const { return m_work + m_estimator.work(); }

private:
    /// A term that reads dimensions. Until they are all placed, those of its operands that are must be remembered.
    struct Part {
        DimensionSet dimensions;
        std::vector<std::size_t> operands;
        double values = 1; ///< How many it can have.
        double range = 0;  ///< From its least to its greatest.
        bool isChain = false;
        bool isProduct = false;
    };

    std::size_t describe(TermId id, std::map<TermId, std::size_t>& described);
    double runningTotals(const Part& chain, std::span<const std::size_t> known) const;
    double distinctStates(const Plan& plan);
    double measuredStates(const Plan& plan);

    const Groups& m_groups;
    Conditions& m_conditions;
    std::span<Condition* const> m_applied;
    RowEstimator m_estimator;
    std::vector<Part> m_parts;
    double m_measuredBelow = 0;
    std::unordered_map<DimensionSet, double> m_measured;
    double m_work = 0;
};

} // namespace ks::index
