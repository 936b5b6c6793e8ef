#include "core/space/index/bounds.h"

#include <algorithm>
#include <cmath>

namespace ks::index {
namespace {

constexpr Bounds anything{.mayFault = true};

/// Up to here, doubles hold integers exactly.
constexpr double exactLimit = 0x1p52;

Bounds within(double low, double high, bool isWhole)
{
    const auto slack = [](double end) { return std::abs(end) > exactLimit ? std::abs(end) * 1e-15 : 0; };
    const bool fits = low >= -Bounds::limit && high <= Bounds::limit;
    return fits ? Bounds{low - slack(low), high + slack(high), isWhole} : anything;
}

Bounds spanning(std::initializer_list<double> corners, bool isWhole)
{
    return within(std::min(corners), std::max(corners), isWhole);
}

Bounds truth(bool isCertain, bool isImpossible)
{
    return {isCertain ? 1.0 : 0.0, isImpossible ? 0.0 : 1.0, true};
}

Bounds ofDivision(Op op, const Bounds& a, const Bounds& b)
{
    const bool isWhole = a.isWhole && b.isWhole && op != Op::TrueDivide;
    if (b.low <= 0 && b.high >= 0)
        return anything;
    if (op == Op::TruncModulo || op == Op::FloorModulo)
        return within(a.low >= 0 && b.low > 0 ? 0 : -b.largest(), b.largest(), isWhole);
    const Bounds quotient = spanning({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high}, false);
    if (op == Op::TrueDivide)
        return quotient;
    // Otherwise the quotient may have been rounded to a whole number that the true one falls short of.
    const double slack = isWhole && a.largest() <= exactLimit ? 0 : 1;
    return within(std::floor(quotient.low) - slack, std::ceil(quotient.high) + slack, isWhole);
}

Bounds ofArithmetic(Op op, const Bounds& a, const Bounds& b)
{
    const bool isWhole = a.isWhole && b.isWhole;
    const bool areNatural = isWhole && a.low >= 0 && b.low >= 0;
    if (!a.isKnown() || !b.isKnown() || (needsIntegers(op) && !isWhole))
        return anything;
    // clang-format off
    switch (op) {
    case Op::Add: return within(a.low + b.low, a.high + b.high, isWhole);
    case Op::Subtract: return within(a.low - b.high, a.high - b.low, isWhole);
    case Op::Multiply: return spanning({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high}, isWhole);
    case Op::TruncDivide: case Op::TrueDivide: case Op::FloorDivide: case Op::CeilDivide:
    case Op::TruncModulo: case Op::FloorModulo: return ofDivision(op, a, b);
    case Op::Power: return areNatural ? within(0, std::ceil(std::pow(a.high, b.high)) + 1, true) : anything;
    case Op::Min: return within(std::min(a.low, b.low), std::min(a.high, b.high), isWhole);
    case Op::Max: return within(std::max(a.low, b.low), std::max(a.high, b.high), isWhole);
    case Op::Plus: case Op::ToFloat: return within(a.low, a.high, isWhole && op == Op::Plus);
    case Op::Negate: return within(-a.high, -a.low, isWhole);
    case Op::Abs: return within(0, a.largest(), isWhole);
    case Op::ToInteger: return within(std::trunc(a.low), std::trunc(a.high), true);
    case Op::BitAnd: case Op::BitOr: case Op::BitXor: return areNatural ? within(0, a.high + b.high, true) : anything;
    case Op::ShiftLeft:
        return areNatural && b.high < 64 ? within(a.low, std::ldexp(a.high, static_cast<int>(b.high)), true) : anything;
    case Op::ShiftRight: return areNatural ? within(0, a.high, true) : anything;
    case Op::Gcd: case Op::Lcm: return within(0, std::max(1.0, a.largest()) * std::max(1.0, b.largest()), true);
    case Op::SpillRows:
        if (a.low < 0 || b.low < 1 || b.high > UINT32_MAX)
            return anything;
        return within(1, a.high <= b.low ? 1 : std::ceil(std::max(std::sqrt(a.high), a.high / b.low)), true);
    case Op::IsPowerOfTwo: return truth(false, false);
    default: return anything;
    }
    // clang-format on
}

Bounds ofComparison(Op op, const Bounds& a, const Bounds& b)
{
    if (!a.isKnown() || !b.isKnown())
        return {0, 1, true, isOrdering(op)};
    const bool areApart = a.high < b.low || b.high < a.low;
    const bool areSame = a.low == b.high && a.high == b.low;
    // clang-format off
    switch (op) {
    case Op::Less: return truth(a.high < b.low, a.low >= b.high);
    case Op::LessEqual: return truth(a.high <= b.low, a.low > b.high);
    case Op::Greater: return truth(a.low > b.high, a.high <= b.low);
    case Op::GreaterEqual: return truth(a.low >= b.high, a.high < b.low);
    case Op::Equal: return truth(areSame, areApart);
    default: return truth(areApart, areSame);
    }
    // clang-format on
}

/// Of `condition ? ifTrue : ifFalse`.
Bounds ofChoice(const Bounds& condition, const Bounds& ifTrue, const Bounds& ifFalse)
{
    if (condition.isAlwaysTrue() || condition.isAlwaysFalse())
        return condition.isAlwaysTrue() ? ifTrue : ifFalse;
    Bounds either = unite(ifTrue, ifFalse);
    either.mayFault |= condition.mayFault;
    return either;
}

} // namespace

Bounds Bounds::of(Cell cell, const Circuit& circuit)
{
    if (cell == faultCell)
        return anything;
    const auto number = isPlain(cell) ? static_cast<double>(cell) : toNumber(circuit.decode(cell));
    const Bounds bounds = number ? within(*number, *number, isPlain(cell)) : anything;
    return bounds.isKnown() ? bounds : Bounds();
}

Bounds unite(const Bounds& a, const Bounds& b)
{
    return {std::min(a.low, b.low), std::max(a.high, b.high), a.isWhole && b.isWhole, a.mayFault || b.mayFault};
}

Bounds boundsOf(const Term& term, std::span<const Bounds> known)
{
    const Op op = term.op;
    const Bounds& a = known[term.operands.front()];
    const Bounds& b = known[term.operands.back()];
    if (op == Op::Select)
        return ofChoice(a, known[term.operands[1]], b);
    if (op == Op::Or)
        return ofChoice(a, a, b);
    if (op == Op::And)
        return ofChoice(a, b, a.isKnown() ? Bounds{0, 0, a.isWhole, a.mayFault} : a);

    Bounds result = truth(false, false);
    if (isArithmetic(op))
        result = ofArithmetic(op, a, b);
    else if (isComparison(op))
        result = ofComparison(op, a, b);
    else if (op == Op::Truth)
        result = truth(a.isAlwaysTrue(), a.isAlwaysFalse());
    else if (op == Op::Not)
        result = truth(a.isAlwaysFalse(), a.isAlwaysTrue());
    result.mayFault |= a.mayFault || b.mayFault;
    return result;
}

} // namespace ks::index
