#pragma once

#include "core/space/index/group.h"
#include "core/space/row_source.h"

namespace ks::index {

/// The rows of `index`, which is in canonical order, by a dimension's value. Nothing is listed.
Rows sortedView(Rows index, std::size_t dimension, bool descending);

/// For each row of `combinations`, a projection of `groups` on the kept dimensions, one row of the groups that has it.
Rows representativeView(Rows combinations, Groups groups, const DimensionSet& kept);

} // namespace ks::index
