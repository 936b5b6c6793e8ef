#pragma once

#include "core/space/index/conditions.h"

namespace ks::index {

struct Link {
    TermId term;
    bool isSubtracted = false;
};

/// The operands of a sum or product of three or more integers that no order of operations can make fault.
/// Nothing for any other term.
std::vector<Link> chainOf(const Conditions& conditions, TermId id);

/// Rewrites those sums and products to take their operands in the order of the groups' layers. Then a build
/// remembers one running total, however the formula was written.
void regroupChains(Conditions& conditions, std::span<Condition* const> applied, const Groups& groups);

} // namespace ks::index
