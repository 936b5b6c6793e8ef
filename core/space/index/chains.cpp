#include "core/space/index/chains.h"

namespace ks::index {
namespace {

bool isSum(Op op)
{
    return op == Op::Add || op == Op::Subtract;
}

void collectLinks(const Circuit& circuit, Link link, bool ofSum, std::vector<Link>& links)
{
    const Term& term = circuit[link.term];
    if (ofSum ? !isSum(term.op) : term.op != Op::Multiply)
        return links.push_back(link);
    collectLinks(circuit, {term.operands[0], link.isSubtracted}, ofSum, links);
    collectLinks(circuit, {term.operands[1], link.isSubtracted != (term.op == Op::Subtract)}, ofSum, links);
}

class Regrouper {
public:
    Regrouper(Conditions& conditions, std::span<const Layer* const> layers) : m_conditions(conditions), m_layers(layers)
    {}

    TermId regrouped(TermId id)
    {
        if (const auto found = m_done.find(id); found != m_done.end())
            return found->second;
        Term term = m_conditions.circuit()[id];
        if (std::vector<Link> links = chainOf(m_conditions, id); !links.empty())
            return m_done[id] = folded(std::move(links), isSum(term.op));
        for (TermId& operand : term.operands)
            operand = regrouped(operand);
        return m_done[id] = term.operands.empty() ? id : m_conditions.add(std::move(term));
    }

private:
    TermId folded(std::vector<Link> links, bool ofSum)
    {
        std::ranges::stable_sort(links, {}, [this](const Link& link) { return layersNeeded(link.term); });
        TermId total = regrouped(links[0].term);
        if (links[0].isSubtracted)
            total = m_conditions.add({Op::Negate, {total}});
        for (const Link& link : std::span(links).subspan(1)) {
            const Op op = !ofSum ? Op::Multiply : link.isSubtracted ? Op::Subtract : Op::Add;
            total = m_conditions.add({op, {total, regrouped(link.term)}});
        }
        return total;
    }

    std::size_t layersNeeded(TermId id) const
    {
        std::size_t layers = m_layers.size();
        while (layers > 0 && !m_conditions.dimensionsOf(id)[m_layers[layers - 1]->dimension])
            --layers;
        return layers;
    }

    Conditions& m_conditions;
    std::span<const Layer* const> m_layers;
    std::map<TermId, TermId> m_done;
};

} // namespace

std::vector<Link> chainOf(const Conditions& conditions, TermId id)
{
    const bool ofSum = isSum(conditions.circuit()[id].op);
    std::vector<Link> links;
    collectLinks(conditions.circuit(), {id}, ofSum, links);
    double largest = 1;
    for (const Link& link : links) {
        const Bounds& bounds = conditions.bounds()[link.term];
        if (!bounds.isWhole || bounds.mayFault)
            return {};
        largest = ofSum ? largest + bounds.largest() : largest * std::max(1.0, bounds.largest());
    }
    return links.size() >= 3 && largest <= Bounds::limit ? links : std::vector<Link>();
}

std::vector<TermId> regroupChains(Conditions& conditions, std::vector<TermId> terms,
                                  std::span<const Layer* const> layers)
{
    Regrouper regrouper(conditions, layers);
    for (TermId& term : terms)
        term = regrouper.regrouped(term);
    return terms;
}

} // namespace ks::index
