#include "cuda/driver.h"

#include "core/measure/launch_checks.h"

#include <fmt/core.h>

#include <cstdlib>

namespace ks::cuda {
namespace {

constexpr int oldestDriver = 12000;

SharedLibrary loadLibrary()
try {
    return SharedLibrary({"libcuda.so.1"});
} catch (const Error& error) {
    throw DriverMissing(fmt::format("no NVIDIA driver is installed ({})", error.cause()));
}

/// These functions have had one form only, and must be callable on a driver too old or too broken for the rest.
void initialise(const SharedLibrary& library)
{
    // A kernel is then loaded with its module, and never inside a launch.
    setenv("CUDA_MODULE_LOADING", "EAGER", 1);
    const CUresult result = reinterpret_cast<PFN_cuInit_v2000>(library.find("cuInit"))(0);
    if (result == CUDA_ERROR_STUB_LIBRARY)
        throw DriverMissing("the libcuda.so.1 that was found is the toolkit's stub, not a driver");
    if (result == CUDA_ERROR_NO_DEVICE)
        throw DriverMissing("the NVIDIA driver finds no GPU");
    if (result != CUDA_SUCCESS) {
        const char* text = nullptr;
        reinterpret_cast<PFN_cuGetErrorString_v6000>(library.find("cuGetErrorString"))(result, &text);
        throw Error(fmt::format("the NVIDIA driver does not start: {} (error {})", text ? text : "no cause given",
                                static_cast<int>(result)));
    }
    int version = 0;
    reinterpret_cast<PFN_cuDriverGetVersion_v2020>(library.find("cuDriverGetVersion"))(&version);
    if (version < oldestDriver)
        throw Error(
            fmt::format("the NVIDIA driver is for CUDA {}; update it to one for CUDA 12 or later", version / 1000));
}

Driver loadDriver()
{
    const SharedLibrary library = loadLibrary();
    initialise(library);
    return {library};
}

} // namespace

const Driver& Driver::get()
{
    static const Driver driver = loadDriver();
    return driver;
}

void* Driver::find(const char* name, int version) const
{
    void* function = nullptr;
    const CUresult result = getProcAddress(name, &function, version, CU_GET_PROC_ADDRESS_LEGACY_STREAM, nullptr);
    if (result == CUDA_SUCCESS && function)
        return function;
    if (version > oldestDriver)
        return nullptr;
    throw Error(fmt::format("the NVIDIA driver lacks {}", name));
}

std::string Driver::describe(CUresult result) const
{
    const char* name = nullptr;
    const char* text = nullptr;
    if (cuGetErrorName(result, &name) != CUDA_SUCCESS || cuGetErrorString(result, &text) != CUDA_SUCCESS)
        return fmt::format("CUDA error {}", static_cast<int>(result));
    return fmt::format("{} ({})", name, text);
}

void Driver::require(CUresult result, std::string_view doing) const
{
    if (result != CUDA_SUCCESS)
        throw Error(fmt::format("{} failed: {}", doing, describe(result)));
}

void Driver::check(CUresult result, std::string_view doing) const
{
    switch (result) {
    case CUDA_SUCCESS: return;
    case CUDA_ERROR_INVALID_VALUE:
    case CUDA_ERROR_OUT_OF_MEMORY:
    case CUDA_ERROR_INVALID_IMAGE:
    case CUDA_ERROR_NO_BINARY_FOR_GPU:
    case CUDA_ERROR_NOT_FOUND:
    case CUDA_ERROR_NOT_SUPPORTED:
    case CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND:
    case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES:
    case CUDA_ERROR_INVALID_CLUSTER_SIZE: refuse(fmt::format("{} failed: {}", doing, describe(result)));
    case CUDA_ERROR_LAUNCH_TIMEOUT:
        throw ConfigFailure(Status::TimedOut,
                            fmt::format("the driver's watchdog ended the kernel: {}", describe(result)));
    // Most of the others stay with the process for good, so none is trusted to pass.
    default: throw ConfigFailure(Status::Crashed, fmt::format("the kernel crashed: {}", describe(result)));
    }
}

} // namespace ks::cuda
