#pragma once

#include "core/measure/blob.h"

#include <filesystem>
#include <map>
#include <mutex>

namespace ks {

/// The user's files as they were when first asked for, so that an edit in mid-run cannot mix two versions.
/// Resolvers that serve one run share one. Safe to use from several threads.
class FileSnapshot {
public:
    /// A source file, without a BOM and with line feeds alone ending its lines.
    Blob source(const std::filesystem::path& path);

    struct Array {
        Blob elements;
        std::string numpyType; ///< As in "f4"; empty for a file of bare elements.
    };
    /// The elements of a .npy file, or all bytes of any other.
    Array array(const std::filesystem::path& path);

private:
    std::mutex m_mutex;
    std::map<std::filesystem::path, Blob> m_sources;
    std::map<std::filesystem::path, Array> m_arrays;
};

} // namespace ks
