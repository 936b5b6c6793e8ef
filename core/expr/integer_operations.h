#pragma once

#include "core/base/spill_rows.h"
#include "core/expr/node.h"

#include <bit>
#include <numeric>

namespace ks {
namespace integer {

inline bool divide(Op op, std::int64_t a, std::int64_t b, std::int64_t& result)
{
    const bool wantsRemainder = op == Op::TruncModulo || op == Op::FloorModulo;
    std::int64_t quotient = 0;
    std::int64_t remainder = 0;
    if (b == 0)
        return false;
    if ((a | b) >> 32 == 0) { // Several times faster on many processors.
        quotient = static_cast<std::uint32_t>(a) / static_cast<std::uint32_t>(b);
        remainder = static_cast<std::uint32_t>(a) % static_cast<std::uint32_t>(b);
    } else if (b == -1) {
        if (__builtin_sub_overflow(0, a, &quotient) && !wantsRemainder)
            return false;
    } else {
        quotient = a / b;
        remainder = a % b;
    }
    const bool isNegative = (remainder ^ b) < 0;
    if (op == Op::FloorModulo && remainder != 0 && isNegative)
        remainder += b;
    else if (op == Op::FloorDivide)
        quotient -= remainder != 0 && isNegative;
    else if (op == Op::CeilDivide)
        quotient += remainder != 0 && !isNegative;
    result = wantsRemainder ? remainder : quotient;
    return true;
}

inline bool power(std::int64_t base, std::int64_t exponent, std::int64_t& result)
{
    for (result = 1; exponent > 0; exponent >>= 1) {
        if ((exponent & 1) && __builtin_mul_overflow(result, base, &result))
            return false;
        if (exponent > 1 && __builtin_mul_overflow(base, base, &base))
            return false;
    }
    return exponent == 0;
}

inline std::uint64_t magnitude(std::int64_t a)
{
    return a < 0 ? 0 - static_cast<std::uint64_t>(a) : static_cast<std::uint64_t>(a);
}

} // namespace integer

/// False where the result is a fault or no integer. A unary operation ignores `b`. Inlined, so that a loop over a
/// known operation keeps only its case.
[[gnu::always_inline]] inline bool applyToIntegers(Op op, std::int64_t a, std::int64_t b, std::int64_t& result)
{
    using integer::magnitude;
    const auto give = [&result](std::int64_t value) {
        result = value;
        return true;
    };
    // clang-format off
    switch (op) {
    case Op::Add: return !__builtin_add_overflow(a, b, &result);
    case Op::Subtract: return !__builtin_sub_overflow(a, b, &result);
    case Op::Multiply: return !__builtin_mul_overflow(a, b, &result);
    case Op::TruncDivide: case Op::FloorDivide: case Op::CeilDivide:
    case Op::TruncModulo: case Op::FloorModulo: return integer::divide(op, a, b, result);
    case Op::Power: return integer::power(a, b, result);
    case Op::Min: return give(std::min(a, b));
    case Op::Max: return give(std::max(a, b));
    case Op::Plus: case Op::ToInteger: return give(a);
    case Op::Negate: return !__builtin_sub_overflow(0, a, &result);
    case Op::Abs: return !__builtin_add_overflow(magnitude(a), 0, &result);
    case Op::BitAnd: return give(a & b);
    case Op::BitOr: return give(a | b);
    case Op::BitXor: return give(a ^ b);
    case Op::ShiftLeft: return b >= 0 && (b < 64 ? give(a << b) && result >> b == a : give(0) && a == 0);
    case Op::ShiftRight: return b >= 0 && give(a >> std::min<std::int64_t>(b, 63));
    case Op::Invert: return give(~a);
    case Op::Gcd: return !__builtin_add_overflow(std::gcd(magnitude(a), magnitude(b)), 0, &result);
    case Op::Lcm:
        return a == 0 ? give(0)
             : !__builtin_mul_overflow(magnitude(a) / std::gcd(magnitude(a), magnitude(b)), magnitude(b), &result);
    case Op::SpillRows: return a >= 0 && b > 0 && b <= UINT32_MAX && give(static_cast<std::int64_t>(spillRows(a, b)));
    case Op::IsPowerOfTwo: return give(a > 0 && std::has_single_bit(magnitude(a)));
    case Op::Less: return give(a < b);
    case Op::LessEqual: return give(a <= b);
    case Op::Greater: return give(a > b);
    case Op::GreaterEqual: return give(a >= b);
    case Op::Equal: return give(a == b);
    case Op::NotEqual: return give(a != b);
    case Op::Not: return give(a == 0);
    case Op::Truth: return give(a != 0);
    case Op::And: return give(a != 0 ? b : a);
    case Op::Or: return give(a != 0 ? a : b);
    default: return false;
    }
    // clang-format on
}

} // namespace ks
