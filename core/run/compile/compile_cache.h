#pragma once

#include "core/measure/compiled.h"

#include <filesystem>
#include <mutex>
#include <optional>

namespace ks {

/// Compiled code on disk, a file a key. Past its limit the least recently used files go. A damaged file is a miss,
/// and a folder that cannot be written only costs time. Threads and programs may share it.
class CompileCache {
public:
    /// The user's own, whose limit KERNELSCOPE_CACHE_MIB sets.
    CompileCache();
    CompileCache(std::filesystem::path folder, std::uintmax_t limitBytes);

    std::optional<Compiled> find(const std::string& key) const;
    void add(const std::string& key, const Compiled& compiled);

private:
    void trim();

    std::filesystem::path m_folder;
    std::uintmax_t m_limit;
    std::mutex m_mutex;
    std::optional<std::uintmax_t> m_size; ///< As of the last look at the folder, plus what was added since.
};

} // namespace ks
