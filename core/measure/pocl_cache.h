#pragma once

#include <chrono>
#include <filesystem>
#include <string_view>

// PoCL never empties its cache and aborts on a damaged one, so it gets a folder that we look after.

namespace ks {

/// Empty for a user with no home, for whom PoCL has a place of its own.
std::filesystem::path poclCacheFolder();

/// For a worker, before OpenCL starts. A POCL_CACHE_DIR that the user set still wins.
void usePoclCacheFolder();

/// Looks at the whole folder, so it acts only for one in 256 of the programs' hashes.
void trimPoclCacheNowAndThen(std::string_view programHash);

/// After a worker's crash: deletes the programs whose files are cut short, and makes the folder again if it is gone.
/// True if this or another call has mended anything since `moment`. For any thread.
bool mendPoclCache(std::chrono::steady_clock::time_point moment);

} // namespace ks
