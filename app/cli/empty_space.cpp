#include "app/cli/empty_space.h"

#include "core/space/constraint_effects.h"

#include <iostream>

namespace ks::cli {

void explainIfEmpty(const Document& document)
{
    if (document.rows->count() != 0)
        return;
    const std::vector<Constraint> constraints = document.activeConstraints();
    const std::vector<std::size_t> conflict = conflictingConstraints(document.spec, constraints);
    if (!conflict.empty())
        std::cerr << "kscope: the space is empty: " << conflictMessage(constraints, conflict) << '\n';
}

} // namespace ks::cli
