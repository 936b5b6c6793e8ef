#pragma once

#include "core/expr/circuit.h"

#include <algorithm>
#include <limits>

namespace ks::index {

/// What is certain about a term's values without trying them. The default knows nothing, not even that they are
/// numbers.
struct Bounds {
    /// Numbers within this are safely short of an overflow.
    static constexpr double limit = 0x1p62;

    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
    bool isWhole = false;
    bool mayFault = false;

    static Bounds of(Cell cell, const Circuit& circuit);

    double largest() const { return std::max(-low, high); }
    bool isKnown() const { return low > -std::numeric_limits<double>::infinity(); }
    bool isAlwaysFalse() const { return low == 0 && high == 0 && !mayFault; }
    bool isAlwaysTrue() const { return (low > 0 || high < 0) && !mayFault; }
};

Bounds unite(const Bounds& a, const Bounds& b);
/// Of a term with operands, whose bounds are in `known`, by term.
Bounds boundsOf(const Term& term, std::span<const Bounds> known);

} // namespace ks::index
