#include "core/space/index/conditions.h"

namespace ks::index {
namespace {

void collectConjuncts(const Circuit& circuit, TermId id, std::vector<TermId>& parts)
{
    if (circuit[id].op != Op::And && circuit[id].op != Op::Truth)
        return parts.push_back(id);
    for (const TermId operand : circuit[id].operands)
        collectConjuncts(circuit, operand, parts);
}

} // namespace

std::vector<TermId> termsOf(std::span<Condition* const> conditions)
{
    std::vector<TermId> terms;
    std::ranges::transform(conditions, std::back_inserter(terms), &Condition::term);
    return terms;
}

Conditions::Conditions(const KernelSpec& spec, std::span<const Formula> formulas, const Groups& groups, Keep keep)
    : m_spec(spec), m_keep(keep), m_cells(spec.dimensions.size())
{
    std::vector<const Value*> fixed;
    fixed.reserve(spec.dimensions.size());
    for (const Dimension& dimension : spec.dimensions)
        fixed.push_back(dimension.values.size() == 1 ? dimension.values.data() : nullptr);
    std::vector<std::vector<TermId>> parts(formulas.size());
    for (std::size_t i = 0; i < formulas.size(); ++i) {
        const TermId whole = m_circuit.add(formulas[i].root(), fixed);
        if (keep == Keep::NotFalse)
            collectConjuncts(m_circuit, whole, parts[i]);
        else
            parts[i] = {whole};
    }
    updateBounds(groups);
    for (std::size_t i = 0; i < formulas.size(); ++i)
        addParts(i, parts[i]);
}

TermId Conditions::add(Term term)
{
    const TermId id = m_circuit.add(std::move(term));
    describeNewTerms();
    if (id == m_bounds.size())
        m_bounds.push_back(boundsFromOperands(m_circuit[id]));
    return id;
}

Bounds Conditions::boundsFromOperands(const Term& term) const
{
    return term.op == Op::Literal ? Bounds::of(term.cell, m_circuit) : boundsOf(term, m_bounds);
}

/// A fault in one part hides the falsehood of those after it, so from there on they stay together.
void Conditions::addParts(std::size_t formula, std::span<const TermId> parts)
{
    for (; parts.size() > 1 && !m_bounds[parts[0]].mayFault; parts = parts.subspan(1))
        m_conditions.push_back({parts[0], formula});
    TermId rest = parts[0];
    for (const TermId part : parts.subspan(1))
        rest = add({Op::And, {rest, part}});
    m_conditions.push_back({rest, formula});
}

void Conditions::describeNewTerms()
{
    for (auto id = static_cast<TermId>(m_dimensions.size()); id < m_circuit.size(); ++id) {
        const Term& term = m_circuit[id];
        DimensionSet dimensions;
        for (const TermId operand : term.operands)
            dimensions |= m_dimensions[operand];
        if (term.op == Op::Variable) {
            dimensions.set(term.cell);
            for (const Value& value : m_spec.dimensions[term.cell].values)
                m_cells[term.cell].push_back(m_circuit.encode(value));
        }
        m_dimensions.push_back(dimensions);
    }
}

void Conditions::updateBounds(const Groups& groups)
{
    describeNewTerms();
    m_bounds.resize(m_circuit.size());
    for (TermId id = 0; id < m_circuit.size(); ++id) {
        const Term& term = m_circuit[id];
        if (term.op != Op::Variable) {
            m_bounds[id] = boundsFromOperands(term);
            continue;
        }
        const Graph& graph = groups[groupOf(groups, term.cell)]->graph();
        const std::vector<Edge>& edges = graph.layers()[graph.layerOf(term.cell)].nodes.items;
        const std::vector<Cell>& cells = m_cells[term.cell];
        m_bounds[id] = Bounds::of(cells[edges[0].value], m_circuit);
        for (const Edge& edge : edges)
            m_bounds[id] = unite(m_bounds[id], Bounds::of(cells[edge.value], m_circuit));
    }
}

std::vector<TermId> Conditions::termsUnder(std::span<const TermId> roots) const
{
    std::vector<bool> isNeeded(m_circuit.size());
    for (const TermId root : roots)
        isNeeded[root] = true;
    std::vector<TermId> terms;
    for (auto id = static_cast<TermId>(m_circuit.size()); id-- > 0;) {
        if (!isNeeded[id])
            continue;
        terms.push_back(id);
        for (const TermId operand : m_circuit[id].operands)
            isNeeded[operand] = true;
    }
    std::ranges::reverse(terms);
    return terms;
}

} // namespace ks::index
