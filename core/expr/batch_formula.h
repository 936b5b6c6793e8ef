#pragma once

#include "core/expr/scope.h"

namespace ks {

/// Evaluates a Formula for many rows of integers, at about a nanosecond an operation. Use one per thread.
class BatchFormula {
public:
    /// `values` is indexed by slot, as for Formula::evaluate. Those of `columnSlots` are ignored: they vary by row.
    BatchFormula(const Formula& formula, std::span<const Value> values, std::span<const std::size_t> columnSlots);
    BatchFormula(BatchFormula&& other) noexcept;
    BatchFormula& operator=(BatchFormula&& other) noexcept;
    ~BatchFormula();

    /// `columns[i]` holds the variable `columnSlots[i]` for each row of `results`, and may be null if the formula does
    /// not read it. A boolean gives 0 or 1. Gives the rows, ascending, where the formula errs or is no whole number;
    /// their results are 0.
    std::vector<std::size_t> evaluate(std::span<const std::int64_t* const> columns, std::span<std::int64_t> results);
    /// Throws the Error of a row that evaluate() gave.
    [[noreturn]] void throwErrorOf(std::span<const std::int64_t* const> columns, std::size_t row) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// The formula's value as a whole number; anything else is an Error at the expression's place.
std::int64_t evaluateInteger(const Formula& formula, std::span<const Value> values);

} // namespace ks
