#pragma once

#include "core/space/index/conditions.h"

namespace ks::index {

/// The groups in the order in which building their graph under these conditions is estimated to cost least.
/// Canonical order is preferred, as it is the quickest to walk.
Groups planOrder(Groups groups, Conditions& conditions, std::span<Condition* const> applied);

} // namespace ks::index
