#include "core/space/index/builder.h"

#include <numeric>

namespace ks::index {
namespace {

/// Each holds a node of the source layer, then the cell of each remembered term.
using States = Lists<Cell>;

/// Tries every edge of a source layer from every state, in batches, and makes the states that follow.
class LayerBuilder {
public:
    LayerBuilder(Conditions& conditions, const Layer& source, const States& states, std::span<const TermId> remembered)
        : m_conditions(conditions), m_source(source), m_states(states), m_remembered(remembered),
          m_layer{source.dimension}
    {
        m_layer.nodes.starts.resize(states.size() + 1);
    }

    void addCheck(Condition& condition)
    {
        m_checks.push_back({&condition, Program(m_conditions.circuit(), std::span(&condition.term, 1), m_remembered)});
    }

    std::pair<Layer, States> build(std::span<const TermId> toRemember, const std::vector<bool>& isHopeless,
                                   Budget& budget)
    {
        Program carry(m_conditions.circuit(), toRemember, m_remembered);
        m_key.resize(toRemember.size() + 1);
        const auto edgesOf = [&](std::uint32_t state) {
            return isHopeless[state] ? std::span<const Edge>() : m_source.nodes[m_states[state][0]];
        };
        std::uint64_t trials = 0;
        for (std::uint32_t state = 0; state < m_states.size(); ++state)
            trials += edgesOf(state).size();
        budget.startLayer(trials);

        for (std::uint32_t state = 0; state < m_states.size(); ++state) {
            for (const Edge& edge : edgesOf(state)) {
                m_batch[m_batchSize++] = {state, edge};
                if (m_batchSize == m_batch.size())
                    flush(carry, budget);
            }
        }
        flush(carry, budget);
        std::vector<std::uint32_t>& starts = m_layer.nodes.starts;
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        budget.finishLayer(m_layer.nodes.bytes());
        return {std::move(m_layer), m_next.take()};
    }

private:
    struct Trial {
        std::uint32_t state;
        Edge edge;
    };

    struct Check {
        Condition* condition;
        Program program;
    };

    void flush(Program& carry, Budget& budget)
    {
        m_tried += m_batchSize;
        for (std::size_t i = 0; i < m_checks.size() && m_batchSize > 0; ++i) {
            const std::size_t before = m_batchSize;
            apply(m_checks[i]);
            // Checks that remove most of what they see move to the front, to spare the others.
            if (i > 0 && m_batchSize < before / 2)
                std::swap(m_checks[i], m_checks[i - 1]);
        }
        run(carry);
        for (std::size_t row = 0; row < m_batchSize; ++row) {
            const auto& [state, edge] = m_batch[row];
            m_key[0] = edge.target;
            for (std::size_t i = 1; i < m_key.size(); ++i)
                m_key[i] = carry.output(i - 1)[row];
            m_layer.nodes.items.push_back({edge.value, m_next.add(m_key)});
            ++m_layer.nodes.starts[state + 1];
        }
        m_batchSize = 0;
        budget.check(m_tried, m_layer.nodes.bytes() + m_next.bytes() + m_conditions.circuit().bytes());
    }

    void apply(Check& check)
    {
        Circuit& circuit = m_conditions.circuit();
        const std::size_t numbered = circuit.numbered();
        run(check.program);
        const Cell* verdicts = check.program.output(0);
        const std::size_t size = m_batchSize;
        std::size_t kept = 0;
        bool hasFaulted = false;
        for (std::size_t row = 0; row < size; ++row) {
            m_batch[kept] = m_batch[row];
            kept += m_conditions.keeps(verdicts[row]);
            hasFaulted |= verdicts[row] == faultCell;
        }
        m_batchSize = kept;
        check.condition->hasFaulted |= hasFaulted;
        circuit.forgetAfter(numbered);
    }

    void run(Program& program)
    {
        const std::span batch(m_batch.data(), m_batchSize);
        const std::size_t width = m_remembered.size() + 1;
        for (std::size_t i = 0; i < program.inputs().size(); ++i) {
            const auto found = std::ranges::find(m_remembered, program.inputs()[i]);
            if (found == m_remembered.end()) {
                const Cell* cells = m_conditions.cellsOf(m_source.dimension).data();
                std::ranges::transform(batch, program.input(i), [=](const Trial& t) { return cells[t.edge.value]; });
            } else {
                const Cell* cells = m_states.items.data() + 1 + (found - m_remembered.begin());
                std::ranges::transform(batch, program.input(i), [=](const Trial& t) { return cells[t.state * width]; });
            }
        }
        program.run(m_batchSize);
    }

    Conditions& m_conditions;
    const Layer& m_source;
    const States& m_states;
    std::span<const TermId> m_remembered;
    std::vector<Check> m_checks;
    std::array<Trial, Program::batchSize> m_batch{};
    std::size_t m_batchSize = 0;
    std::uint64_t m_tried = 0;
    std::vector<Cell> m_key;
    Layer m_layer;
    ListSet<Cell> m_next;
};

class GraphBuilder {
public:
    GraphBuilder(const Groups& groups, Conditions& conditions, std::span<Condition* const> applied)
        : m_conditions(conditions), m_applied(applied), m_terms(conditions.termsOf(applied)),
          m_knownAfter(conditions.circuit().size()), m_neededUntil(m_knownAfter.size())
    {
        for (const auto& group : groups) {
            for (const Layer& layer : group->graph().layers())
                m_sources.push_back(&layer);
        }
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

    Graph build(Budget& budget)
    {
        std::vector<Layer> layers;
        States states{{0, 1}, {0}};
        std::vector<TermId> remembered;
        for (const Layer* source : m_sources) {
            const std::size_t done = layers.size();
            LayerBuilder builder(m_conditions, *source, states, remembered);
            for (Condition* condition : m_applied) {
                if (m_knownAfter[condition->term] == done + 1)
                    builder.addCheck(*condition);
            }
            std::vector<TermId> toRemember = rememberedAfter(done + 1);
            auto [layer, next] = builder.build(toRemember, hopelessStates(states, remembered, done), budget);
            layers.push_back(std::move(layer));
            states = std::move(next);
            remembered = std::move(toRemember);
        }
        return Graph::reduce(std::move(layers));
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
        for (Condition* const& condition : m_applied) {
            if (m_knownAfter[condition->term] <= done)
                continue;
            std::vector<TermId> open = m_conditions.termsOf(std::span(&condition, 1));
            std::erase_if(open, [&](TermId id) {
                return m_knownAfter[id] <= done || m_conditions.circuit()[id].op == Op::Variable;
            });
            const auto isFalseFrom = [&](std::uint32_t state) {
                for (std::size_t i = 0; i < remembered.size(); ++i)
                    bounds[remembered[i]] = Bounds::of(states[state][i + 1], m_conditions.circuit());
                for (const TermId id : open)
                    bounds[id] = boundsOf(m_conditions.circuit()[id], bounds);
                return bounds[condition->term].isAlwaysFalse();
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
    std::vector<TermId> m_terms;
    /// By term, as numbers of layers: a constant is known after none.
    std::vector<std::size_t> m_knownAfter;
    std::vector<std::size_t> m_neededUntil;
};

} // namespace

Graph buildGraph(const Groups& groups, Conditions& conditions, std::span<Condition* const> applied, Budget& budget)
{
    return GraphBuilder(groups, conditions, applied).build(budget);
}

} // namespace ks::index
