#pragma once

#include "core/space/row_source.h"

namespace ks {

/// `size` rows drawn uniformly without replacement, in canonical order; `rows` itself if it has no more than that.
/// A sample of more than a million is an Error.
Rows sampleRows(const Rows& rows, std::uint64_t size, std::uint64_t seed, const Progress& progress = {});

} // namespace ks
