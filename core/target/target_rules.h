#pragma once

#include "core/space/column.h"
#include "core/target/target.h"

namespace ks {

/// The target's rules that need no compile, bound in the spec's scope: those for every launch, those for `needs_cc`,
/// and those that the spec's [[rules]] apply.
std::vector<Constraint> targetConstraints(const KernelSpec& spec, const Target& target);

/// `fits` and `broken_rules`, for the result of targetConstraints().
std::vector<Column> targetColumns(const std::shared_ptr<const KernelSpec>& spec, std::span<const Constraint> rules);

} // namespace ks
