#include "opencl/pocl_cache.h"

#include "core/base/cache_folder.h"
#include "core/base/error.h"
#include "core/base/installation.h"

#include <cstdlib>

namespace ks::opencl {
namespace {

using namespace std::chrono_literals;

/// Empty for a user with no home, for whom PoCL has a place of its own.
std::filesystem::path poclFolder()
try {
    return userCacheFolder() / "pocl";
} catch (const Error&) {
    return {};
}

} // namespace

void ownPoclCache()
{
    if (const auto folder = poclFolder(); !folder.empty())
        setenv("POCL_CACHE_DIR", folder.c_str(), 0);
}

void trimPoclCacheNowAndThen(std::string_view programHash)
{
    if (programHash.ends_with("00"))
        CacheFolder{.path = poclFolder(), .limit = cacheLimit(), .depth = 1, .grace = 10min}.trim();
}

} // namespace ks::opencl
