#pragma once

#include "core/space/index/group.h"
#include "core/space/value_order.h"

namespace ks::index {

/// The `limit` rows of the groups' product at the least distance, nearest first.
std::vector<Config> nearestRows(const Groups& groups, const Distance& distance, std::size_t limit);

} // namespace ks::index
