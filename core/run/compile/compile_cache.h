#pragma once

#include "core/base/cache_folder.h"
#include "core/measure/compiled.h"

#include <QThreadPool>

#include <filesystem>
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
    /// Writes in the background, so that a slow disk never keeps a device waiting.
    void add(const std::string& key, const Compiled& compiled);
    void waitForWrites() { m_writer.waitForDone(); }

private:
    void write(const std::string& key, const std::string& payload);

    CacheFolder m_folder;
    std::optional<std::uintmax_t> m_size; ///< As of the last look at the folder, plus what was added since.
    QThreadPool m_writer;
};

} // namespace ks
