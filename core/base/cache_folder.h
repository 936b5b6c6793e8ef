#pragma once

#include <cstdint>
#include <filesystem>

namespace ks {

/// The bytes that each of the user's caches may hold, which KERNELSCOPE_CACHE_MIB sets.
std::uintmax_t cacheLimit();

/// A folder of entries that can be made again. Programs may share it.
struct CacheFolder {
    std::filesystem::path path;
    std::uintmax_t limit = 0;
    int depth = 0; ///< How many folders lie between it and an entry, which is a file or a whole folder.
    std::filesystem::file_time_type::duration
        grace{}; ///< An entry that was written to this recently may be in use, and stays.

    /// Past the limit, deletes the entries that were written to longest ago. Gives the bytes that are left.
    std::uintmax_t trim() const;
};

} // namespace ks
