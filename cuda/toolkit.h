#pragma once

#include "cuda/shared_library.h"

#include <nvrtc.h>

#include <filesystem>

namespace ks::cuda {

/// The CUDA Toolkit of the machine that the worker runs on, which need not be the one that it was built with.
struct Toolkit {
    /// Throws Error where there is none.
    static const Toolkit& get();

    /// "libcupti.so.13" and the like: wherever the loader finds it, else in the toolkit's folders.
    SharedLibrary load(std::string_view name) const;
    std::vector<std::filesystem::path> includeFolders() const;
    /// "NVRTC 13.0"
    std::string compilerVersion() const;
    /// The capabilities that it compiles for, lowest first.
    std::vector<int> capabilities() const;

    std::filesystem::path folder;
    SharedLibrary library;
    int major = 0;
    int minor = 0;

    LIBRARY_FUNCTION(nvrtcVersion);
    LIBRARY_FUNCTION(nvrtcGetErrorString);
    LIBRARY_FUNCTION(nvrtcGetNumSupportedArchs);
    LIBRARY_FUNCTION(nvrtcGetSupportedArchs);
    LIBRARY_FUNCTION(nvrtcCreateProgram);
    LIBRARY_FUNCTION(nvrtcDestroyProgram);
    LIBRARY_FUNCTION(nvrtcAddNameExpression);
    LIBRARY_FUNCTION(nvrtcCompileProgram);
    LIBRARY_FUNCTION(nvrtcGetLoweredName);
    LIBRARY_FUNCTION(nvrtcGetProgramLogSize);
    LIBRARY_FUNCTION(nvrtcGetProgramLog);
    LIBRARY_FUNCTION(nvrtcGetCUBINSize);
    LIBRARY_FUNCTION(nvrtcGetCUBIN);
    LIBRARY_FUNCTION(nvrtcGetPTXSize);
    LIBRARY_FUNCTION(nvrtcGetPTX);
};

/// Calls a pair of functions of which one gives a size and the other fills that many bytes. Empty on failure.
template <class Handle, class GetSize, class Get>
std::string fetchBytes(Handle handle, GetSize getSize, Get get)
{
    std::size_t size = 0;
    if (getSize(handle, &size) != 0 || size == 0)
        return {};
    std::string bytes(size, '\0');
    return get(handle, bytes.data()) == 0 ? bytes : std::string();
}

template <class Handle, class GetSize, class Get>
std::string fetchText(Handle handle, GetSize getSize, Get get)
{
    std::string text = fetchBytes(handle, getSize, get);
    return text.erase(text.find_last_not_of('\0') + 1);
}

} // namespace ks::cuda
