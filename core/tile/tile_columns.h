#pragma once

#include "core/space/column.h"

namespace ks {

/// `cubes` and `grid` for a spec with a launch; with [tiling], `masked_share` and `verdict` too.
std::vector<Column> tileColumns(const std::shared_ptr<const KernelSpec>& spec);

/// Checks the names in an own mapping's formulas, which finishSpec() cannot know.
void checkTiling(const KernelSpec& spec);

} // namespace ks
