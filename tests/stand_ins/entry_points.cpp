#include "tests/stand_ins/scenario.h"

#include <cuda.h>
#include <cudaTypedefs.h>

#include <map>

/// The cast holds each function to the parameters that its version has.
#define ENTRY(name, version)                                                                                           \
    {                                                                                                                  \
        #name,                                                                                                         \
        {                                                                                                              \
            version, reinterpret_cast<void*>(static_cast<PFN_##name##_v##version>(name))                               \
        }                                                                                                              \
    }

CUresult cuGetProcAddress(const char* name, void** function, int version, cuuint64_t, CUdriverProcAddressQueryResult*)
{
    static const std::map<std::string, std::pair<int, void*>> entries{ENTRY(cuGetErrorName, 6000),
                                                                      ENTRY(cuGetErrorString, 6000),
                                                                      ENTRY(cuDriverGetVersion, 2020),
                                                                      ENTRY(cuDeviceGetCount, 2000),
                                                                      ENTRY(cuDeviceGet, 2000),
                                                                      ENTRY(cuDeviceGetName, 2000),
                                                                      ENTRY(cuDeviceGetAttribute, 2000),
                                                                      ENTRY(cuDeviceTotalMem, 3020),
                                                                      ENTRY(cuDevicePrimaryCtxRetain, 7000),
                                                                      ENTRY(cuCtxSetCurrent, 4000),
                                                                      ENTRY(cuCtxSynchronize, 2000),
                                                                      ENTRY(cuMemAlloc, 3020),
                                                                      ENTRY(cuMemFree, 3020),
                                                                      ENTRY(cuMemcpyHtoD, 3020),
                                                                      ENTRY(cuMemcpyDtoH, 3020),
                                                                      ENTRY(cuMemcpyDtoDAsync, 3020),
                                                                      ENTRY(cuMemsetD8Async, 3020),
                                                                      ENTRY(cuModuleLoadData, 2000),
                                                                      ENTRY(cuModuleUnload, 2000),
                                                                      ENTRY(cuModuleGetFunction, 2000),
                                                                      ENTRY(cuModuleGetGlobal, 3020),
                                                                      ENTRY(cuFuncGetAttribute, 2020),
                                                                      ENTRY(cuFuncSetAttribute, 9000),
                                                                      ENTRY(cuFuncGetParamInfo, 12040),
                                                                      ENTRY(cuLaunchKernelEx, 11060),
                                                                      ENTRY(cuEventCreate, 2000),
                                                                      ENTRY(cuEventRecord, 2000),
                                                                      ENTRY(cuEventElapsedTime, 2000)};

    int driverVersion = 0;
    cuDriverGetVersion(&driverVersion);
    if (version > driverVersion)
        return CUDA_ERROR_INVALID_VALUE;
    const auto found = entries.find(name);
    ks::stand_in::require(found != entries.end() && found->second.first == version,
                          std::string("the stand-in lacks that version of ") + name);
    *function = found->second.second;
    return CUDA_SUCCESS;
}
