#include "core/expr/operations.h"

#include "core/expr/integer_operations.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

constexpr const char* divisionByZero = "division by zero";
constexpr const char* integerOverflow = "overflow of a 64-bit integer";

Outcome fault(const char* cause)
{
    return {.fault = cause};
}

bool divides(Op op)
{
    return (op >= Op::TruncDivide && op <= Op::FloorModulo) || op == Op::CeilDivide;
}

Outcome finite(double result)
{
    if (std::isfinite(result))
        return {result};
    return fault(std::isnan(result) ? "a result that is no real number" : "overflow of a float");
}

double floorModulo(double a, double b)
{
    const double remainder = std::fmod(a, b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

Outcome applyToFloats(Op op, double a, double b)
{
    if ((divides(op) && b == 0) || (op == Op::Power && a == 0 && b < 0))
        return fault(divisionByZero);
    // clang-format off
    switch (op) {
    case Op::Add: return finite(a + b);
    case Op::Subtract: return finite(a - b);
    case Op::Multiply: return finite(a * b);
    case Op::TruncDivide: case Op::TrueDivide: return finite(a / b);
    case Op::FloorDivide: return finite(std::round((a - floorModulo(a, b)) / b));
    case Op::TruncModulo: case Op::FloorModulo: return finite(floorModulo(a, b));
    case Op::Power: return finite(std::pow(a, b));
    case Op::Plus: case Op::ToFloat: return {a};
    case Op::Negate: return {-a};
    case Op::Abs: return {std::abs(a)};
    case Op::ToInteger: return toInteger(std::trunc(a)) ? Outcome{*toInteger(std::trunc(a))} : fault(integerOverflow);
    default: return fault("a float where an integer is needed");
    }
    // clang-format on
}

Outcome applyArithmetic(Op op, const Value& a, const Value& b)
{
    if (std::holds_alternative<std::string>(a) || std::holds_alternative<std::string>(b))
        return fault("a string in arithmetic");
    if (op == Op::Min || op == Op::Max)
        return {(op == Op::Min ? isBefore(b, a) : isBefore(a, b)) ? b : a};
    if (std::holds_alternative<double>(a) || std::holds_alternative<double>(b) || op == Op::TrueDivide ||
        op == Op::ToFloat || (op == Op::Power && *toInteger(b) < 0))
        return applyToFloats(op, *toNumber(a), *toNumber(b));

    const std::int64_t right = *toInteger(b);
    std::int64_t result = 0;
    if (applyToIntegers(op, *toInteger(a), right, result)) {
        const bool joinsBooleans =
            op >= Op::BitAnd && op <= Op::BitXor && std::holds_alternative<bool>(a) && std::holds_alternative<bool>(b);
        return {givesBoolean(op) || joinsBooleans ? Value(result != 0) : Value(result)};
    }
    if (right < 0 && (op == Op::ShiftLeft || op == Op::ShiftRight))
        return fault("a shift by a negative count");
    if (op == Op::SpillRows)
        return fault("negative cubes, or a grid limit that is not from 1 to 2^32 - 1");
    return fault(divides(op) && right == 0 ? divisionByZero : integerOverflow);
}

} // namespace

Outcome applyOperation(Op op, const Value& a, const Value& b)
{
    if (isArithmetic(op))
        return applyArithmetic(op, a, b);
    if (!isComparison(op))
        return {isTrue(a) == (op == Op::Truth)};
    if (isOrdering(op) && std::holds_alternative<std::string>(a) != std::holds_alternative<std::string>(b))
        return fault("a string compared with a number");
    const std::weak_ordering order = compareValues(a, b);
    std::int64_t holds = 0;
    applyToIntegers(op, std::is_gt(order), std::is_lt(order), holds);
    return {holds != 0};
}

bool isBefore(const Value& a, const Value& b)
{
    return std::is_lt(compareValues(a, b));
}

bool isMember(const Value& value, std::span<const Value> members)
{
    return std::ranges::binary_search(members, value, isBefore);
}

Outcome evaluateNode(const Node& node, std::span<const Value> values)
{
    if (node.op == Op::Literal)
        return {node.value};
    if (node.op == Op::Variable)
        return {values[std::get<std::int64_t>(node.value)]};

    Outcome first = evaluateNode(*node.operands[0], values);
    if (first.fault)
        return first;
    if (node.op == Op::And || node.op == Op::Or)
        return isTrue(first.value) == (node.op == Op::Or) ? first : evaluateNode(*node.operands[1], values);
    if (node.op == Op::Select)
        return evaluateNode(*node.operands[isTrue(first.value) ? 1 : 2], values);
    if (node.op == Op::In)
        return {isMember(first.value, node.members)};
    if (node.operands.size() == 1)
        return applyOperation(node.op, first.value, first.value);
    const Outcome second = evaluateNode(*node.operands[1], values);
    return second.fault ? second : applyOperation(node.op, first.value, second.value);
}

} // namespace ks
