#pragma once

#include "core/space/index/budget.h"
#include "core/space/index/conditions.h"

namespace ks::index {

/// The rows of the product of `groups` that the conditions keep, with the groups' layers in the order given.
///
/// It goes a layer at a time. A state is a node of the groups' graphs with the values of the parts of open conditions
/// that are known so far, and equal states are one: of `a * b * c <= n` only `a * b` is remembered.
Graph buildGraph(const Groups& groups, Conditions& conditions, std::span<Condition* const> applied, Budget& budget);

/// The states that such a build has after its first `layers` layers.
std::size_t countStates(const Groups& groups, std::size_t layers, Conditions& conditions,
                        std::span<Condition* const> applied, Budget& budget);

} // namespace ks::index
