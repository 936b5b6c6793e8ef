#pragma once

#include "core/run/devices.h"
#include "core/target/target.h"

namespace ks {

/// The rules of its kind, with the figures that the device reports.
Target targetOf(const FoundDevice& device);

/// As loadTarget(), but a device such as "cuda:0" is a target too, with the figures that it reports.
std::shared_ptr<const Target> resolveTarget(const std::string& name, const Progress& progress = {});

} // namespace ks
