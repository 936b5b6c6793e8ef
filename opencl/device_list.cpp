#include "opencl/device_list.h"

#include "core/measure/words.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks::opencl {
namespace {

template <class T>
T property(cl_device_id device, cl_device_info name)
{
    return query<T>(clGetDeviceInfo, device, name);
}

std::string platformName(cl_device_id device)
{
    return query<std::string>(clGetPlatformInfo, property<cl_platform_id>(device, CL_DEVICE_PLATFORM),
                              CL_PLATFORM_NAME);
}

bool isCpu(cl_device_id device)
{
    return property<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
}

/// A platform with no devices, and a loader with no platforms, answer with an error.
template <class Id, class Getter, class... Subject>
std::vector<Id> idsFrom(Getter get, Subject... subject)
{
    cl_uint count = 0;
    if (get(subject..., 0, nullptr, &count) != CL_SUCCESS || count == 0)
        return {};
    std::vector<Id> ids(count);
    check(get(subject..., count, ids.data(), nullptr), "listing devices");
    return ids;
}

} // namespace

std::vector<cl_device_id> allDevices()
{
    std::vector<cl_device_id> devices;
    for (cl_platform_id platform : idsFrom<cl_platform_id>(clGetPlatformIDs))
        std::ranges::copy(idsFrom<cl_device_id>(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL),
                          std::back_inserter(devices));
    std::vector<cl_device_id> ordered;
    std::ranges::remove_copy_if(devices, std::back_inserter(ordered), isCpu);
    std::ranges::copy_if(devices, std::back_inserter(ordered), isCpu);
    return ordered;
}

bool isPoclCpu(cl_device_id device)
{
    return isCpu(device) && platformName(device) == "Portable Computing Language";
}

DeviceInfo describe(cl_device_id device, int index)
{
    const auto text = [&](cl_device_info name) { return std::string(trimmed(property<std::string>(device, name))); };
    const auto maxBlock = property<std::array<std::size_t, 3>>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
    const auto localBytes = property<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
    return {.index = index,
            .model = text(CL_DEVICE_NAME),
            .driver = fmt::format("{} {}", platformName(device), text(CL_DRIVER_VERSION)),
            .compiler = text(CL_DEVICE_OPENCL_C_VERSION),
            .timer = "OpenCL events",
            .isCpu = isCpu(device),
            .multiprocessors = property<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS),
            .maxBlockThreads = property<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
            .maxBlock = {maxBlock[0], maxBlock[1], maxBlock[2]},
            .maxGrid = {UINT32_MAX, UINT32_MAX, UINT32_MAX}, // OpenCL states none; this keeps the global size in range.
            .sharedBytesPerBlock = localBytes,
            .sharedBytesOptIn = localBytes,
            .memoryBytes = property<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE),
            .maxBufferBytes = property<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
            .cacheBytes = property<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
            .clockHertz = property<cl_uint>(device, CL_DEVICE_MAX_CLOCK_FREQUENCY) * 1e6};
}

} // namespace ks::opencl
