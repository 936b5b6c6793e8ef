#pragma once

#include "core/space/index/bounds.h"
#include "core/space/index/group.h"

namespace ks::index {

/// Which rows a condition lets through. A fault is never a verdict, so it stays until it is known whether anything
/// else removes the row.
enum class Keep { NotFalse, Faults };

struct Condition {
    TermId term = 0;
    std::size_t formula = 0; ///< The one that it is, or is a part of.
    bool hasFaulted = false; ///< On some row that was tried.
};

std::vector<TermId> termsOf(std::span<Condition* const> conditions);

/// Formulas over a spec's dimensions, as conditions in one circuit.
class Conditions {
public:
    /// A formula that is a conjunction becomes several conditions, so that it links no more dimensions than it must.
    Conditions(const KernelSpec& spec, std::span<const Formula> formulas, const Groups& groups, Keep keep);

    std::vector<Condition>& all() { return m_conditions; }
    Circuit& circuit() { return m_circuit; }
    const Circuit& circuit() const { return m_circuit; }
    /// A term over those that are there.
    TermId add(Term term);
    const DimensionSet& dimensionsOf(TermId term) const { return m_dimensions[term]; }
    /// By position, the values of a dimension that some condition reads.
    const std::vector<Cell>& cellsOf(std::size_t dimension) const { return m_cells[dimension]; }
    /// By term, over the rows of the groups last given.
    const std::vector<Bounds>& bounds() const { return m_bounds; }
    void updateBounds(const Groups& groups);
    /// These terms and all that they need, ascending.
    std::vector<TermId> termsUnder(std::span<const TermId> roots) const;

    bool keeps(Cell verdict) const
    {
        return verdict == faultCell || (m_keep == Keep::NotFalse && m_circuit.isTruthy(verdict));
    }

private:
    void addParts(std::size_t formula, std::span<const TermId> parts);
    void describeNewTerms();
    Bounds boundsFromOperands(const Term& term) const;

    const KernelSpec& m_spec;
    Keep m_keep;
    Circuit m_circuit;
    std::vector<Condition> m_conditions;
    std::vector<DimensionSet> m_dimensions;
    std::vector<std::vector<Cell>> m_cells;
    std::vector<Bounds> m_bounds;
};

} // namespace ks::index
