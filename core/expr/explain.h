#pragma once

#include "core/expr/scope.h"

namespace ks {

/// Why a condition is false for these values, with its numbers filled in: "tm * tk * 4 = 65536 > 49152".
/// Where it errs, the cause; nothing where it holds.
std::optional<std::string> explainFailure(const Scope& scope, const Expression& condition,
                                          std::span<const Value> values);

} // namespace ks
