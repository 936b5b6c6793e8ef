#include "cuda/toolkit.h"

#include "core/base/error.h"

#include <cuda.h>
#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <tuple>

namespace ks::cuda {
namespace fs = std::filesystem;
namespace {

constexpr std::array libraryFolders{"lib64", "lib", "extras/CUPTI/lib64"};

fs::path findFolder()
{
    for (const char* folder : std::initializer_list<const char*>{std::getenv("CUDA_HOME"), std::getenv("CUDA_PATH"),
                                                                 KERNELSCOPE_CUDA_FOLDER, "/usr/local/cuda", "/usr"}) {
        std::error_code unreadable;
        if (folder && fs::exists(fs::path(folder) / "include/cuda_fp16.h", unreadable))
            return fs::absolute(folder);
    }
    throw Error("the CUDA Toolkit was not found; install it, or set CUDA_HOME to its folder");
}

std::vector<std::string> placesOf(const std::string& file, const fs::path& folder)
{
    std::vector<std::string> places;
    places.reserve(libraryFolders.size() + 1);
    for (const char* inside : libraryFolders)
        places.push_back(folder / inside / file);
    return places;
}

Toolkit loadToolkit()
{
    // The one beside the headers comes first, so that the two match.
    const fs::path folder = findFolder();
    std::vector<std::string> places = placesOf("libnvrtc.so", folder);
    places.push_back(fmt::format("libnvrtc.so.{}", CUDA_VERSION / 1000));
    Toolkit toolkit{folder, SharedLibrary(places)};
    toolkit.nvrtcVersion(&toolkit.major, &toolkit.minor);

    // NVRTC asks the loader for this by name, and does not look beside itself.
    const std::string builtins = fmt::format("libnvrtc-builtins.so.{}.{}", toolkit.major, toolkit.minor);
    places = placesOf(builtins, folder);
    places.push_back(builtins);
    std::ignore = SharedLibrary(places);
    return toolkit;
}

} // namespace

const Toolkit& Toolkit::get()
{
    static const Toolkit toolkit = loadToolkit();
    return toolkit;
}

SharedLibrary Toolkit::load(std::string_view name) const
{
    const std::string file = fmt::format("lib{}.so.{}", name, major);
    std::vector<std::string> places = placesOf(file, folder);
    places.insert(places.begin(), file);
    return SharedLibrary(places);
}

std::vector<fs::path> Toolkit::includeFolders() const
{
    return {folder / "include", folder / "include/cccl"};
}

std::string Toolkit::compilerVersion() const
{
    return fmt::format("NVRTC {}.{}", major, minor);
}

std::vector<int> Toolkit::capabilities() const
{
    int count = 0;
    nvrtcGetNumSupportedArchs(&count);
    std::vector<int> all(count);
    nvrtcGetSupportedArchs(all.data());
    return all;
}

} // namespace ks::cuda
