#pragma once

#include "core/space/column.h"

namespace ks {

struct BrokenConstraint {
    std::size_t index = 0; ///< Among the constraints given.
    std::string numbers;   ///< "tm * tk * 4 = 65536 > 49152", or the cause where it errs.
};

/// Every constraint that the config does not meet. RowSource::nearest() gives the valid configs near it.
/// With `columns`, the constraints may be filters that read them.
std::vector<BrokenConstraint> brokenConstraints(const KernelSpec& spec, std::span<const Constraint> constraints,
                                                const Config& config, std::span<const Column> columns = {});

/// "tm=64 (from 128), tk=8 (from 16)"
std::string changesText(const KernelSpec& spec, const Config& from, const Config& to);

} // namespace ks
