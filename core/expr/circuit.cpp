#include "core/expr/circuit.h"

#include "core/expr/integer_operations.h"
#include "core/expr/operations.h"

#include <algorithm>

namespace ks {
namespace {

// Below the plain cells lie the floats from 2^-128 to 2^128, whose bits take 61 once the sign is moved to the end.
constexpr std::uint64_t floatCellCount = std::uint64_t{1} << 61;
constexpr Cell firstFloatCell = faultCell + static_cast<Cell>(floatCellCount);
constexpr std::uint64_t firstFloatBits = std::rotl(std::bit_cast<std::uint64_t>(0x1p-128), 1);

} // namespace

TermId Circuit::add(const Node& node, std::span<const Value* const> fixed)
{
    if (node.op == Op::Literal)
        return intern({.cell = encode(node.value)});
    if (node.op == Op::Variable) {
        const std::int64_t slot = std::get<std::int64_t>(node.value);
        return intern(fixed[slot] ? Term{.cell = encode(*fixed[slot])} : Term{Op::Variable, {}, slot});
    }

    Term term{node.op};
    for (const NodePtr& operand : node.operands)
        term.operands.push_back(add(*operand, fixed));
    if (node.op == Op::In) {
        term.cell = static_cast<Cell>(m_sets.size());
        m_sets.push_back(node.members);
    }
    return add(std::move(term));
}

TermId Circuit::add(Term term)
{
    if (!std::ranges::all_of(term.operands, [&](TermId id) { return m_terms[id].op == Op::Literal; }))
        return intern(std::move(term));

    std::array<const Cell*, 3> operands{};
    for (std::size_t i = 0; i < operands.size(); ++i)
        operands[i] = &m_terms[term.operands[i % term.operands.size()]].cell;
    Cell folded = 0;
    compute(term, operands, &folded, 1);
    return intern({.cell = folded});
}

TermId Circuit::intern(Term term)
{
    const auto [entry, isNew] = m_termIds.emplace(term, m_terms.size());
    if (isNew)
        m_terms.push_back(std::move(term));
    return entry->second;
}

Cell Circuit::encode(const Value& value)
{
    if (const auto* truth = std::get_if<bool>(&value))
        return *truth;
    if (const auto* integer = std::get_if<std::int64_t>(&value); integer && isPlain(*integer))
        return *integer;
    if (const auto* real = std::get_if<double>(&value)) {
        const std::uint64_t offset = std::rotl(std::bit_cast<std::uint64_t>(*real), 1) - firstFloatBits;
        if (offset < floatCellCount)
            return firstFloatCell + static_cast<Cell>(offset);
    }
    const auto [entry, isNew] = m_cells.try_emplace(value, faultCell + 1 + static_cast<Cell>(m_values.size()));
    if (isNew)
        m_values.push_back(value);
    return entry->second;
}

Value Circuit::decode(Cell cell) const
{
    if (isPlain(cell))
        return cell;
    if (cell >= firstFloatCell)
        return std::bit_cast<double>(std::rotr(static_cast<std::uint64_t>(cell - firstFloatCell) + firstFloatBits, 1));
    return m_values[cell - (faultCell + 1)];
}

void Circuit::forgetAfter(std::size_t count)
{
    for (; m_values.size() > count; m_values.pop_back())
        m_cells.erase(m_values.back());
}

Cell Circuit::computeOne(Op op, Cell a, Cell b)
{
    if (a == faultCell)
        return faultCell;
    if (op == Op::And || op == Op::Or)
        return isTruthy(a) == (op == Op::Or) ? a : b;
    if (b == faultCell)
        return faultCell;
    const Outcome outcome = applyOperation(op, decode(a), decode(b));
    return outcome.fault ? faultCell : encode(outcome.value);
}

template <Op op>
void Circuit::computeAll(const Cell* a, const Cell* b, Cell* results, std::size_t count)
{
    for (std::size_t i = 0; i < count; ++i) {
        Cell result = 0;
        if (isPlain(a[i]) && isPlain(b[i]) && applyToIntegers(op, a[i], b[i], result) && isPlain(result)) [[likely]]
            results[i] = result;
        else
            results[i] = computeOne(op, a[i], b[i]);
    }
}

void Circuit::compute(const Term& term, const std::array<const Cell*, 3>& operands, Cell* results, std::size_t count)
{
    static constexpr auto loops = []<std::size_t... ops>(std::index_sequence<ops...>) {
        return std::array{&Circuit::computeAll<static_cast<Op>(ops)>...};
    }(std::make_index_sequence<static_cast<std::size_t>(Op::Select)>());

    const auto [a, b, c] = operands;
    if (term.op == Op::Select) {
        for (std::size_t i = 0; i < count; ++i)
            results[i] = a[i] == faultCell ? faultCell : isTruthy(a[i]) ? b[i] : c[i];
    } else if (term.op == Op::In) {
        for (std::size_t i = 0; i < count; ++i)
            results[i] = a[i] == faultCell ? faultCell : isMember(decode(a[i]), m_sets[term.cell]);
    } else {
        (this->*loops[static_cast<std::size_t>(term.op)])(a, b, results, count);
    }
}

BatchProgram::BatchProgram(Circuit& circuit, std::span<const TermId> outputs, std::span<const TermId> known)
    : m_circuit(&circuit)
{
    // From the highest term down, as operands come before their terms.
    std::map<TermId, std::size_t, std::greater<>> columns;
    const auto columnOf = [&columns](TermId id) { return columns.emplace(id, columns.size()).first->second; };
    std::ranges::transform(outputs, std::back_inserter(m_outputColumns), columnOf);
    for (const auto& [id, index] : columns) {
        const Term& term = circuit[id];
        if (term.op == Op::Variable || std::ranges::binary_search(known, id)) {
            m_inputs.push_back(id);
            m_inputColumns.push_back(index);
        } else if (term.op != Op::Literal) {
            const auto operand = [&](std::size_t i) { return columnOf(term.operands[i % term.operands.size()]); };
            m_steps.push_back({id, {operand(0), operand(1), operand(2)}, index});
        }
    }
    std::ranges::reverse(m_steps);

    m_cells.resize(columns.size() * batchSize);
    for (const auto& [id, index] : columns) {
        if (circuit[id].op == Op::Literal)
            std::fill_n(column(index), batchSize, circuit[id].cell);
    }
}

void BatchProgram::run(std::size_t count)
{
    for (const auto& [term, operands, result] : m_steps) {
        m_circuit->compute((*m_circuit)[term], {column(operands[0]), column(operands[1]), column(operands[2])},
                           column(result), count);
    }
}

} // namespace ks
