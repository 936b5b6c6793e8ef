#pragma once

#include "core/run/job/data_file.h"

#include <map>
#include <mutex>

namespace ks {

/// The user's files as they were when first asked for, so that an edit in mid-run cannot mix two versions.
/// Resolvers that serve one run share one. Safe to use from several threads.
class FileSnapshot {
public:
    Blob source(const std::filesystem::path& path);
    DataFile data(const std::filesystem::path& path);

private:
    std::mutex m_mutex;
    std::map<std::filesystem::path, Blob> m_sources;
    std::map<std::filesystem::path, DataFile> m_data;
};

} // namespace ks
