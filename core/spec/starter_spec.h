#pragma once

#include <filesystem>
#include <string>

namespace ks {

struct StarterRequest {
    std::filesystem::path source; ///< A .cu or .cl file.
    std::string kernel;           ///< Empty for the first in the file that does not look like a reference.
    std::filesystem::path output; ///< Empty for the kernel.toml beside the source.
};

/// Writes a spec from a kernel's signature and tunable macros, and gives its path. Its sizes and launch are guesses,
/// and it says so. An output file that exists is an Error, and is left as it is.
std::filesystem::path writeStarterSpec(const StarterRequest& request);

} // namespace ks
