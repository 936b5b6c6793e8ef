#include "core/expr/batch_formula.h"

#include "core/expr/circuit.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {

struct BatchFormula::State {
    Formula formula;
    std::vector<Value> values;
    std::vector<std::size_t> columnSlots;
    Circuit circuit;
    std::optional<BatchProgram> program;
    std::vector<std::size_t> inputColumns;
};

BatchFormula::BatchFormula(const Formula& formula, std::span<const Value> values,
                           std::span<const std::size_t> columnSlots)
    : m_state(std::make_unique<State>(
          State{formula, {values.begin(), values.end()}, {columnSlots.begin(), columnSlots.end()}}))
{
    State& state = *m_state;
    for (const std::size_t slot : columnSlots)
        state.values.resize(std::max(state.values.size(), slot + 1));
    std::vector<const Value*> fixed(state.values.size());
    for (std::size_t slot = 0; slot < fixed.size(); ++slot)
        fixed[slot] = std::ranges::count(columnSlots, slot) ? nullptr : &state.values[slot];

    const TermId root = state.circuit.add(formula.root(), fixed);
    state.program.emplace(state.circuit, std::span(&root, 1));
    for (const TermId input : state.program->inputs()) {
        const auto slot = static_cast<std::size_t>(state.circuit[input].cell);
        state.inputColumns.push_back(std::ranges::find(columnSlots, slot) - columnSlots.begin());
    }
}

BatchFormula::BatchFormula(BatchFormula&& other) noexcept = default;
BatchFormula& BatchFormula::operator=(BatchFormula&& other) noexcept = default;
BatchFormula::~BatchFormula() = default;

std::vector<std::size_t> BatchFormula::evaluate(std::span<const std::int64_t* const> columns,
                                                std::span<std::int64_t> results)
{
    Circuit& circuit = m_state->circuit;
    BatchProgram& program = *m_state->program;
    const std::size_t constants = circuit.numbered();
    std::vector<std::size_t> faultyRows;
    for (std::size_t first = 0; first < results.size(); first += BatchProgram::batchSize) {
        const std::size_t count = std::min(BatchProgram::batchSize, results.size() - first);
        for (std::size_t i = 0; i < m_state->inputColumns.size(); ++i) {
            std::ranges::transform(std::span(columns[m_state->inputColumns[i]] + first, count), program.input(i),
                                   [&](std::int64_t n) { return isPlain(n) ? n : circuit.encode(n); });
        }
        program.run(count);
        const Cell* cells = program.output(0);
        for (std::size_t i = 0; i < count; ++i) {
            results[first + i] = cells[i];
            if (isPlain(cells[i])) [[likely]]
                continue;
            const auto whole = cells[i] == faultCell ? std::nullopt : toInteger(circuit.decode(cells[i]));
            results[first + i] = whole.value_or(0);
            if (!whole)
                faultyRows.push_back(first + i);
        }
        circuit.forgetAfter(constants);
    }
    return faultyRows;
}

void BatchFormula::throwErrorOf(std::span<const std::int64_t* const> columns, std::size_t row) const
{
    std::vector<Value> values = m_state->values;
    for (const std::size_t column : m_state->inputColumns)
        values[m_state->columnSlots[column]] = columns[column][row];
    evaluateInteger(m_state->formula, values);
    throw std::logic_error("the row has no error");
}

std::int64_t evaluateInteger(const Formula& formula, std::span<const Value> values)
{
    const Value value = formula.evaluate(values);
    if (const auto whole = toInteger(value))
        return *whole;
    const Expression& expression = formula.expression();
    throw Error(fmt::format("{} must be a whole number, not {}", expression.quoted(), toLiteral(value)),
                expression.where());
}

} // namespace ks
