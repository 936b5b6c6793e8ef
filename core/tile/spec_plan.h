#pragma once

#include "core/tile/tile_plan.h"

#include <set>

namespace ks {

/// The plan of a spec's [tiling] for one config. Without [tiling]: one tile a cube of the [bench] grid.
TilePlan planOf(const std::shared_ptr<const KernelSpec>& spec, const Config& config);

/// The indices and guard of a [tiling] whose order is custom.
OwnMapping ownFormulasOf(const std::shared_ptr<const KernelSpec>& spec, const Config& config);

/// For a plan that will not outlive the spec.
inline std::shared_ptr<const KernelSpec> borrowed(const KernelSpec& spec)
{
    return {std::shared_ptr<void>(), &spec};
}

/// Whether [bench] states the grid, so that it does not follow from the tiling.
bool statesGrid(const KernelSpec& spec);

/// Every name that the expression reads, itself or through derived values.
std::set<std::string> namesBehind(const KernelSpec& spec, const Expression& expression);
/// The dimensions that a plan depends on: configs that agree in them have one plan.
std::vector<std::size_t> planDimensions(const KernelSpec& spec);

} // namespace ks
