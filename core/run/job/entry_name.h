#pragma once

#include "core/space/config.h"

namespace ks {

/// The `{name}` placeholders of a launch's entry, in order.
std::vector<Expression> placeholdersOf(const LaunchSpec& launch);

/// The entry with its placeholders filled in: "gemm<64, 32>".
std::string entryName(const LaunchSpec& launch, const ConfigEvaluator& evaluator);

} // namespace ks
