#include "core/space/index/layer_builder.h"

#include <numeric>

namespace ks::index {

LayerBuilder::LayerBuilder(Conditions& conditions, const Layer& source, const States& states,
                           std::span<const TermId> remembered)
    : m_conditions(conditions), m_source(source), m_states(states), m_remembered(remembered), m_layer{source.dimension}
{
    m_layer.nodes.starts.resize(states.size() + 1);
}

void LayerBuilder::addCheck(Condition& condition, TermId term)
{
    m_checks.push_back({&condition, BatchProgram(m_conditions.circuit(), std::span(&term, 1), m_remembered)});
}

std::pair<Layer, States> LayerBuilder::build(std::span<const TermId> toRemember, const std::vector<bool>& isHopeless,
                                             Budget& budget)
{
    BatchProgram carry(m_conditions.circuit(), toRemember, m_remembered);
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

void LayerBuilder::flush(BatchProgram& carry, Budget& budget)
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

void LayerBuilder::apply(Check& check)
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

void LayerBuilder::run(BatchProgram& program)
{
    if (m_batchSize == 0)
        return;
    const std::span batch(m_batch.data(), m_batchSize);
    const std::size_t width = m_remembered.size() + 1;
    for (std::size_t i = 0; i < program.inputs().size(); ++i) {
        const auto found = std::ranges::equal_range(m_remembered, program.inputs()[i]);
        if (found.empty()) {
            const Cell* cells = m_conditions.cellsOf(m_source.dimension).data();
            std::ranges::transform(batch, program.input(i), [=](const Trial& t) { return cells[t.edge.value]; });
        } else {
            const Cell* cells = m_states.items.data() + 1 + (found.begin() - m_remembered.begin());
            std::ranges::transform(batch, program.input(i), [=](const Trial& t) { return cells[t.state * width]; });
        }
    }
    program.run(m_batchSize);
}

} // namespace ks::index
