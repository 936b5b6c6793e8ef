#pragma once

#include "core/expr/node.h"

#include <array>
#include <map>
#include <span>
#include <unordered_map>

namespace ks {

/// Any value in 64 bits, equal where the values are the same. Integers and booleans of ordinary size stand for
/// themselves, floats of ordinary size are packed, and the rest are numbered by a Circuit.
using Cell = std::int64_t;
constexpr Cell faultCell = INT64_MIN;

constexpr bool isPlain(Cell cell)
{
    return cell >= -(std::int64_t{1} << 62);
}

using TermId = std::uint32_t;

struct Term {
    Op op = Op::Literal;
    std::vector<TermId> operands;
    Cell cell = 0; ///< A Literal's value, a Variable's slot or the number of an In's set.

    auto operator<=>(const Term&) const = default;
};

/// Bound expressions as one graph in which equal parts are one term, for evaluation over columns of cells.
/// A term's operands come before it. A fault is a value like any other, so nothing needs to short-circuit.
class Circuit {
public:
    /// Variables with an entry in `fixed` become constants.
    TermId add(const Node& node, std::span<const Value* const> fixed);
    /// A term whose operands are all constant becomes a constant.
    TermId add(Term term);
    const Term& operator[](TermId id) const { return m_terms[id]; }
    std::size_t size() const { return m_terms.size(); }

    Cell encode(const Value& value);
    Value decode(Cell cell) const;
    bool isTruthy(Cell cell) const { return isPlain(cell) ? cell != 0 : isTrue(decode(cell)); }
    /// How many values have been numbered. forgetAfter() voids the cells of those that came later.
    std::size_t numbered() const { return m_values.size(); }
    void forgetAfter(std::size_t count);
    /// About what the numbered values take.
    std::size_t bytes() const { return m_values.size() * 3 * sizeof(Value); }

    /// Computes a term that has operands, for `count` rows.
    void compute(const Term& term, const std::array<const Cell*, 3>& operands, Cell* results, std::size_t count);

private:
    template <Op op>
    void computeAll(const Cell* a, const Cell* b, Cell* results, std::size_t count);
    Cell computeOne(Op op, Cell a, Cell b);
    TermId intern(Term term);

    std::vector<Term> m_terms;
    std::map<Term, TermId> m_termIds;
    std::vector<std::vector<Value>> m_sets;
    std::vector<Value> m_values;
    std::unordered_map<Value, Cell> m_cells;
};

/// Computes some terms of a circuit from others, a batch of rows at a time.
class BatchProgram {
public:
    static constexpr std::size_t batchSize = 256;

    /// Stops at variables and at the terms in `known`, which is sorted: those that it reaches are its inputs.
    BatchProgram(Circuit& circuit, std::span<const TermId> outputs, std::span<const TermId> known = {});

    const std::vector<TermId>& inputs() const { return m_inputs; }
    /// The column to fill for inputs()[i].
    Cell* input(std::size_t i) { return column(m_inputColumns[i]); }
    void run(std::size_t count);
    const Cell* output(std::size_t i) { return column(m_outputColumns[i]); }

private:
    struct Step {
        TermId term;
        std::array<std::size_t, 3> operands;
        std::size_t result;
    };

    Cell* column(std::size_t index) { return m_cells.data() + index * batchSize; }

    Circuit* m_circuit;
    std::vector<TermId> m_inputs;
    std::vector<std::size_t> m_inputColumns;
    std::vector<std::size_t> m_outputColumns;
    std::vector<Step> m_steps;
    std::vector<Cell> m_cells;
};

} // namespace ks
