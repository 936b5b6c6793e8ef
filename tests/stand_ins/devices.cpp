#include "tests/stand_ins/gpu.h"

#include <cstdio>

using namespace ks::stand_in;

struct CUctx_st {};

namespace {

CUresult started()
{
    require(tracing().driverStarted, "cuInit must come first");
    return CUDA_SUCCESS;
}

} // namespace

CUresult cuInit(unsigned flags)
{
    require(flags == 0, "cuInit takes no flags");
    if (scenarioHas("no-device"))
        return CUDA_ERROR_NO_DEVICE;
    if (scenarioHas("mismatch"))
        return CUDA_ERROR_SYSTEM_DRIVER_MISMATCH;
    tracing().driverStarted = true;
    return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int* version)
{
    *version = scenarioHas("old-driver") ? 12000 : CUDA_VERSION;
    return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult error, const char** name)
{
    *name = error == CUDA_ERROR_ILLEGAL_ADDRESS ? "CUDA_ERROR_ILLEGAL_ADDRESS" : nullptr;
    return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult error, const char** text)
{
    *text = error == CUDA_ERROR_SYSTEM_DRIVER_MISMATCH ? "the kernel module is of another version" : "pretended";
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int* count)
{
    *count = scenarioHas("two-devices") ? 2 : 1;
    return started();
}

CUresult cuDeviceGet(CUdevice* device, int ordinal)
{
    int count = 0;
    cuDeviceGetCount(&count);
    *device = 100 + ordinal; // A handle is not its ordinal.
    return ordinal >= 0 && ordinal < count ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

CUresult cuDeviceGetName(char* name, int size, CUdevice)
{
    std::snprintf(name, size, "Stand-in %s", scenarioHas("hopper") ? "H100" : "A100");
    return started();
}

CUresult cuDeviceTotalMem(std::size_t* bytes, CUdevice)
{
    *bytes = std::size_t{2} << 30;
    return started();
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device)
{
    require(device >= 100, "a device's handle must come from cuDeviceGet");
    const bool hopper = scenarioHas("hopper");
    const std::map<CUdevice_attribute, int> figures{
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, hopper ? 9 : 8},
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0},
        {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, hopper ? 132 : 108},
        {CU_DEVICE_ATTRIBUTE_WARP_SIZE, 32},
        {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1024},
        {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, 1024},
        {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, 1024},
        {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, 64},
        {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, INT32_MAX},
        {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, 65535},
        {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, 65535},
        {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, 48 << 10},
        {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, (hopper ? 227 : 163) << 10},
        {CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK, 1 << 10},
        {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, (hopper ? 228 : 164) << 10},
        {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, 2048},
        {CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR, 32},
        {CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR, 65536},
        {CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK, 65536},
        {CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 40 << 20},
        {CU_DEVICE_ATTRIBUTE_CLOCK_RATE, ratedKilohertz},
        {CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, 1'215'000},
        {CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, 5120}};
    require(figures.contains(attribute), "the stand-in lacks a device attribute");
    *value = figures.at(attribute);
    return started();
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice)
{
    static CUctx_st primary;
    *context = &primary;
    return started();
}

CUresult cuCtxSetCurrent(CUcontext context)
{
    gpu.hasContext = context != nullptr;
    return started();
}

CUresult cuCtxSynchronize()
{
    return gpu.wait();
}
