#include "core/base/installation.h"

#include "core/base/error.h"

#include <fmt/core.h>

#include <cstdlib>

namespace ks {
namespace fs = std::filesystem;
namespace {

fs::path installationRoot()
{
    static const fs::path root = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
    return root;
}

fs::path userFolder(const char* variable, const char* underHome)
{
    if (const char* folder = std::getenv(variable); folder && fs::path(folder).is_absolute())
        return fs::path(folder) / "kernelscope";
    if (const char* home = std::getenv("HOME"); home && *home)
        return fs::path(home) / underHome / "kernelscope";
    throw Error(fmt::format("neither {} nor HOME is set, so there is no folder for your files", variable));
}

} // namespace

std::string_view productVersion()
{
    return KERNELSCOPE_VERSION;
}

fs::path programPath(std::string_view name)
{
    return installationRoot() / "bin" / name;
}

fs::path resourceFolder()
{
    return installationRoot() / "share" / "kernelscope";
}

fs::path manualFolder()
{
    return installationRoot() / "share" / "doc" / "kernelscope";
}

fs::path userDataFolder()
{
    return userFolder("XDG_DATA_HOME", ".local/share");
}

fs::path userCacheFolder()
{
    return userFolder("XDG_CACHE_HOME", ".cache");
}

fs::path userConfigFolder()
{
    return userFolder("XDG_CONFIG_HOME", ".config");
}

} // namespace ks
