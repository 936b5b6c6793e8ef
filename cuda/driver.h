#pragma once

#include "core/base/error.h"
#include "cuda/shared_library.h"

#include <cuda.h>
#include <cudaTypedefs.h>

#include <string_view>

/// Declares a member that points to one version of a driver function. Asking for that version fixes its parameters,
/// whichever driver answers. Where cuda.h renames the function, it renames the member too.
#define DRIVER_FUNCTION(name, version)                                                                                 \
    PFN_##name##_v##version name = reinterpret_cast<PFN_##name##_v##version>(find(#name, version))

namespace ks::cuda {

/// There is no driver, or it finds no GPU. That is a fault only on a machine that has one.
struct DriverMissing : Error {
    using Error::Error;
};

/// NVIDIA's driver library.
struct Driver {
    /// Loads and initialises it. Throws DriverMissing, or Error.
    static const Driver& get();

    /// Null for a function that is newer than the driver.
    void* find(const char* name, int version) const;
    /// "CUDA_ERROR_ILLEGAL_ADDRESS (an illegal memory access was encountered)"
    std::string describe(CUresult result) const;
    /// For calls that no config can make fail. Throws Error.
    void require(CUresult result, std::string_view doing) const;
    /// For calls made for a config, where any may report what its kernel did earlier. Throws ConfigFailure.
    void check(CUresult result, std::string_view doing) const;

    SharedLibrary library;
    PFN_cuGetProcAddress_v12000 getProcAddress =
        reinterpret_cast<PFN_cuGetProcAddress_v12000>(library.find("cuGetProcAddress_v2"));

    DRIVER_FUNCTION(cuGetErrorName, 6000);
    DRIVER_FUNCTION(cuGetErrorString, 6000);
    DRIVER_FUNCTION(cuDriverGetVersion, 2020);
    DRIVER_FUNCTION(cuDeviceGetCount, 2000);
    DRIVER_FUNCTION(cuDeviceGet, 2000);
    DRIVER_FUNCTION(cuDeviceGetName, 2000);
    DRIVER_FUNCTION(cuDeviceGetAttribute, 2000);
    DRIVER_FUNCTION(cuDeviceTotalMem, 3020);
    DRIVER_FUNCTION(cuDevicePrimaryCtxRetain, 7000);
    DRIVER_FUNCTION(cuCtxSetCurrent, 4000);
    DRIVER_FUNCTION(cuCtxSynchronize, 2000);
    DRIVER_FUNCTION(cuMemAlloc, 3020);
    DRIVER_FUNCTION(cuMemFree, 3020);
    DRIVER_FUNCTION(cuMemcpyHtoD, 3020);
    DRIVER_FUNCTION(cuMemcpyDtoH, 3020);
    DRIVER_FUNCTION(cuMemcpyDtoDAsync, 3020);
    DRIVER_FUNCTION(cuMemsetD8Async, 3020);
    DRIVER_FUNCTION(cuModuleLoadData, 2000);
    DRIVER_FUNCTION(cuModuleUnload, 2000);
    DRIVER_FUNCTION(cuModuleGetFunction, 2000);
    DRIVER_FUNCTION(cuModuleGetGlobal, 3020);
    DRIVER_FUNCTION(cuFuncGetAttribute, 2020);
    DRIVER_FUNCTION(cuFuncSetAttribute, 9000);
    DRIVER_FUNCTION(cuFuncGetParamInfo, 12040);
    DRIVER_FUNCTION(cuLaunchKernelEx, 11060);
    DRIVER_FUNCTION(cuEventCreate, 2000);
    DRIVER_FUNCTION(cuEventRecord, 2000);
    DRIVER_FUNCTION(cuEventElapsedTime, 2000);
};

} // namespace ks::cuda
