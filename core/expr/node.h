#pragma once

#include "core/expr/value.h"

#include <memory>
#include <vector>

namespace ks {

// clang-format off
enum class Op : std::uint8_t {
    // Numbers to a number
    Add, Subtract, Multiply, TruncDivide, TrueDivide, FloorDivide, TruncModulo, FloorModulo, Power, Min, Max,
    Plus, Negate, Abs, ToFloat, ToInteger,
    // Integers only
    BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight, Invert, Gcd, Lcm, CeilDivide, SpillRows, IsPowerOfTwo,
    // Any values
    Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual, Not, Truth, And, Or, Select, In,
    // Leaves
    Literal, Name, Variable,
};
// clang-format on

constexpr bool isArithmetic(Op op)
{
    return op < Op::Less;
}

constexpr bool needsIntegers(Op op)
{
    return op >= Op::BitAnd && op <= Op::IsPowerOfTwo;
}

constexpr bool isComparison(Op op)
{
    return op >= Op::Less && op <= Op::NotEqual;
}

constexpr bool isOrdering(Op op)
{
    return op >= Op::Less && op <= Op::GreaterEqual;
}

constexpr bool givesBoolean(Op op)
{
    return (op >= Op::IsPowerOfTwo && op <= Op::Truth) || op == Op::In;
}

struct Node;
using NodePtr = std::shared_ptr<const Node>;

/// One operation of an expression. A chain such as `a < b < c` is an And whose sides share the node of `b`.
struct Node {
    Op op = Op::Literal;
    /// Select has the condition first. In has the value and, until it is bound, the list's items.
    std::vector<NodePtr> operands;
    Value value;                ///< A Literal's value, a Name's text or a Variable's slot.
    std::vector<Value> members; ///< The list of a bound In, sorted.
    std::size_t begin = 0;      ///< The bytes of its text, with any parentheses around it.
    std::size_t end = 0;
    bool isParenthesised = false;
    std::size_t height = 1;
    std::size_t size = 1; ///< The operations that evaluating it takes.

    /// Sets height and size. Gives the limit that they pass, in words, or nothing.
    std::optional<std::string> measure();
};

} // namespace ks
