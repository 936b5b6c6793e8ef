#pragma once

#include "core/base/progress.h"
#include "core/target/target.h"

namespace ks {

/// As loadTarget(), but a device such as "cuda:0" is a target too, with the figures that it reports.
std::shared_ptr<const Target> resolveTarget(const std::string& name, const Progress& progress = {});

} // namespace ks
