#pragma once

#include <string_view>

namespace ks::opencl {

/// PoCL never empties its cache, so it gets one that we may. Call it before OpenCL starts. POCL_CACHE_DIR still wins.
void ownPoclCache();

/// Looks at the whole folder, so it acts only for one in 256 of the programs' hashes.
void trimPoclCacheNowAndThen(std::string_view programHash);

} // namespace ks::opencl
