#pragma once

#include "core/base/progress.h"
#include "core/run/run_options.h"

namespace ks {

/// Launches the config once, untimed, on the first of the options' devices, and gives the bytes of its trace argument.
/// Blocks. Throws Error where it does not compile, cannot launch, crashes or outlasts the options' timeout.
std::string traceLaunch(const std::shared_ptr<const KernelSpec>& spec, const Config& config, const RunOptions& options,
                        const Progress& progress = {});

} // namespace ks
