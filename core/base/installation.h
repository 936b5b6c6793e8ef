#pragma once

#include <filesystem>
#include <string_view>

namespace ks {

std::string_view productVersion();

/// Where one of our programs, such as "kscope-cuda", lies if it was built.
std::filesystem::path programPath(std::string_view name);
/// Holds examples/, targets/ and include/.
std::filesystem::path resourceFolder();
std::filesystem::path manualFolder();

/// The user's own folders, after the XDG rules. They may not exist yet.
std::filesystem::path userDataFolder();
std::filesystem::path userCacheFolder();
std::filesystem::path userConfigFolder();

} // namespace ks
