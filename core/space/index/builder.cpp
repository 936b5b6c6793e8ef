#include "core/space/index/builder.h"

#include "core/space/index/chains.h"
#include "core/space/index/layer_builder.h"

namespace ks::index {
namespace {

class GraphBuilder {
public:
    GraphBuilder(const Groups& groups, Conditions& conditions, std::span<Condition* const> applied)
        : m_conditions(conditions), m_applied(applied), m_sources(layersOf(groups)),
          m_roots(regroupChains(conditions, termsOf(applied), m_sources)), m_terms(conditions.termsUnder(m_roots)),
          m_knownAfter(conditions.circuit().size()), m_neededUntil(m_knownAfter.size())
    {
        for (const TermId id : m_terms) {
            const Term& term = conditions.circuit()[id];
            if (term.op == Op::Variable)
                m_knownAfter[id] = std::ranges::find(m_sources, term.cell, &Layer::dimension) - m_sources.begin() + 1;
            for (const TermId operand : term.operands)
                m_knownAfter[id] = std::max(m_knownAfter[id], m_knownAfter[operand]);
            for (const TermId operand : term.operands)
                m_neededUntil[operand] = std::max(m_neededUntil[operand], m_knownAfter[id]);
        }
    }

    /// Gives the layers, up to `most` of them, and the number of states after the last.
    std::pair<std::vector<Layer>, std::size_t> build(Budget& budget, std::size_t most = SIZE_MAX)
    {
        std::vector<Layer> layers;
        States states{{0, 1}, {0}};
        std::vector<TermId> remembered;
        for (std::size_t done = 0; done < std::min(most, m_sources.size()); ++done) {
            LayerBuilder builder(m_conditions, *m_sources[done], states, remembered);
            for (std::size_t i = 0; i < m_roots.size(); ++i) {
                if (m_knownAfter[m_roots[i]] == done + 1)
                    builder.addCheck(*m_applied[i], m_roots[i]);
            }
            std::vector<TermId> toRemember = rememberedAfter(done + 1);
            auto [layer, next] = builder.build(toRemember, hopelessStates(states, remembered, done), budget);
            layers.push_back(std::move(layer));
            states = std::move(next);
            remembered = std::move(toRemember);
        }
        return {std::move(layers), states.size()};
    }

private:
    std::vector<TermId> rememberedAfter(std::size_t layers) const
    {
        std::vector<TermId> terms;
        std::ranges::copy_if(m_terms, std::back_inserter(terms), [&](TermId id) {
            return m_knownAfter[id] > 0 && m_knownAfter[id] <= layers && m_neededUntil[id] > layers;
        });
        return terms;
    }

    /// Marks the states from which an open condition is false whatever follows, such as a product that is already
    /// over its cap. A sample decides whether looking is worth the time.
    std::vector<bool> hopelessStates(const States& states, std::span<const TermId> remembered, std::size_t done)
    {
        constexpr std::uint32_t sampleSize = 16;
        std::vector<bool> isHopeless(states.size());
        if (states.size() < 4 * sampleSize)
            return isHopeless;
        std::vector<Bounds> bounds = m_conditions.bounds();
        for (const TermId root : m_roots) {
            if (m_knownAfter[root] <= done)
                continue;
            std::vector<TermId> open = m_conditions.termsUnder(std::span(&root, 1));
            std::erase_if(open, [&](TermId id) {
                return m_knownAfter[id] <= done || m_conditions.circuit()[id].op == Op::Variable;
            });
            const auto isFalseFrom = [&](std::uint32_t state) {
                for (std::size_t i = 0; i < remembered.size(); ++i)
                    bounds[remembered[i]] = Bounds::of(states[state][i + 1], m_conditions.circuit());
                for (const TermId id : open)
                    bounds[id] = boundsOf(m_conditions.circuit()[id], bounds);
                return bounds[root].isAlwaysFalse();
            };
            std::uint32_t hits = 0;
            for (std::uint64_t i = 1; i <= sampleSize; ++i)
                hits += isFalseFrom(i * 0x9E3779B1 % states.size());
            for (std::uint32_t state = 0; hits > sampleSize / 8 && state < states.size(); ++state)
                isHopeless[state] = isHopeless[state] || isFalseFrom(state);
        }
        return isHopeless;
    }

    Conditions& m_conditions;
    std::span<Condition* const> m_applied;
    std::vector<const Layer*> m_sources;
    std::vector<TermId> m_roots; ///< By condition.
    std::vector<TermId> m_terms;
    /// By term, as numbers of layers: a constant is known after none.
    std::vector<std::size_t> m_knownAfter;
    std::vector<std::size_t> m_neededUntil;
};

} // namespace

Graph buildGraph(const Groups& groups, Conditions& conditions, std::span<Condition* const> applied, Budget& budget)
{
    return Graph::reduce(GraphBuilder(groups, conditions, applied).build(budget).first);
}

std::size_t countStates(const Groups& groups, std::size_t layers, Conditions& conditions,
                        std::span<Condition* const> applied, Budget& budget)
{
    return GraphBuilder(groups, conditions, applied).build(budget, layers).second;
}

} // namespace ks::index
