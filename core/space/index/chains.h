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

/// The terms with those sums and products taking their operands in the order of the layers. Then a build remembers
/// one running total, however the formula was written.
std::vector<TermId> regroupChains(Conditions& conditions, std::vector<TermId> terms,
                                  std::span<const Layer* const> layers);

} // namespace ks::index
