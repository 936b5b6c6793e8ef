#pragma once

#include "core/space/row_source.h"

namespace ks {

struct ConstraintEffect {
    /// The configs that break it and no other. Nothing if the space without it would pass the index's limits.
    std::optional<Count> removed;
    /// Without it another constraint would err, as `n % u == 0` does without `u != 0`.
    bool isGuard = false;
    /// The other constraints imply it: this one, alone, can go without changing the rows. Never so in an empty space.
    bool isRedundant = false;
};

/// One for each constraint, in their order.
std::vector<ConstraintEffect> constraintEffects(const std::shared_ptr<const KernelSpec>& spec,
                                                std::span<const Constraint> constraints, const Progress& progress = {});

/// The positions of constraints that no config meets together, though one does if any of them goes.
/// Empty if the space has rows.
std::vector<std::size_t> conflictingConstraints(const std::shared_ptr<const KernelSpec>& spec,
                                                std::span<const Constraint> constraints, const Progress& progress = {});

/// "no config meets 'a > 4' together with 'a < 2'", for the result of conflictingConstraints().
std::string conflictMessage(std::span<const Constraint> constraints, std::span<const std::size_t> conflict);

} // namespace ks
