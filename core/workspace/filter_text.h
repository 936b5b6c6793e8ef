#pragma once

#include "core/spec/kernel_spec.h"

namespace ks {

// Ticking a value and clicking a cell edit the filter's text, so that the text is the only state a filter has.

/// A filter that holds where both do.
std::string conjoin(std::string_view filter, std::string_view condition);

/// "tm == 64" or "tm in [64, 128]", from the positions of at least one value.
std::string valuesCondition(const Dimension& dimension, std::span<const std::uint32_t> positions);

/// The positions that the filter's clauses on this dimension alone let through; none where it has no such clause.
std::vector<std::uint32_t> tickedValues(std::string_view filter, const Dimension& dimension);
/// The filter with those clauses replaced by one for these positions, or by nothing for no positions.
std::string withTickedValues(std::string_view filter, const Dimension& dimension,
                             std::span<const std::uint32_t> positions);

} // namespace ks
