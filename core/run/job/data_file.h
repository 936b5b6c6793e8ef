#pragma once

#include "core/base/element_type.h"
#include "core/base/files.h"
#include "core/measure/blob.h"

namespace ks {

constexpr std::uintmax_t maxDataBytes = 2048 * mebibyte;

/// A buffer's contents, from a .npy file or a file of bare little-endian elements.
struct DataFile {
    Blob elements;
    std::string numpyType; ///< As in "f4"; empty for bare elements.

    /// NumPy has no bf16 or f8, so those may come as unsigned or opaque elements of their size.
    bool holds(ElementType type) const;
};

DataFile readDataFile(const std::filesystem::path& path);
/// Reads the bytes of a .npy file; `path` names it in messages.
DataFile parseNpy(std::string bytes, const std::filesystem::path& path);

} // namespace ks
