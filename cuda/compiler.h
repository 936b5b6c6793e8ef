#pragma once

#include "core/measure/messages.h"

namespace ks::cuda {

/// CUDA C++ through NVRTC, or PTX through nvJitLink, to a cubin. Needs no driver.
Compiled compile(const CompileRequest& request);

} // namespace ks::cuda
