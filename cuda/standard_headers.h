#pragma once

#include "core/measure/source_text.h"

namespace ks::cuda {

/// Stand-ins for the standard headers that kernels commonly include, of which NVRTC has none.
std::vector<NamedText> standardHeaders();

} // namespace ks::cuda
