#include "cuda/device_list.h"

#include "core/measure/nvidia_hardware.h"
#include "core/measure/words.h"
#include "cuda/driver.h"
#include "cuda/toolkit.h"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>

namespace ks::cuda {
namespace {

/// "580.65.06 (CUDA 13.0)". The driver API tells only the second part, which many releases share.
std::string driverName(int version)
{
    std::string release;
    std::ifstream("/sys/module/nvidia/version") >> release;
    const std::string cuda = fmt::format("CUDA {}.{}", version / 1000, version % 1000 / 10);
    return release.empty() ? cuda : fmt::format("{} ({})", release, cuda);
}

int floatLanesPerMultiprocessor(int capability)
{
    return capability == 60 || (capability >= 70 && capability <= 80) ? 64 : 128;
}

DeviceInfo describe(const Driver& driver, int index, int version)
{
    CUdevice device = 0;
    std::array<char, 256> name{};
    std::size_t memory = 0;
    driver.require(driver.cuDeviceGet(&device, index), "finding the device");
    driver.require(driver.cuDeviceGetName(name.data(), name.size() - 1, device), "naming the device");
    driver.require(driver.cuDeviceTotalMem(&memory, device), "sizing the device's memory");
    const auto figure = [&](CUdevice_attribute attribute) -> std::uint64_t {
        int value = 0;
        driver.require(driver.cuDeviceGetAttribute(&value, attribute, device), "describing the device");
        return value;
    };

    DeviceInfo info{.index = index,
                    .model = name.data(),
                    .driver = driverName(version),
                    .compiler = Toolkit::get().compilerVersion(),
                    .capability = static_cast<int>(10 * figure(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                                                   figure(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)),
                    .multiprocessors = figure(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
                    .planeWidth = figure(CU_DEVICE_ATTRIBUTE_WARP_SIZE),
                    .maxBlockThreads = figure(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
                    .maxBlock = {figure(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X),
                                 figure(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y),
                                 figure(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z)},
                    .maxGrid = {figure(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X), figure(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y),
                                figure(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z)},
                    .sharedBytesPerBlock = figure(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK),
                    .sharedBytesOptIn = figure(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
                    .sharedBytesReserved = figure(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK),
                    .sharedBytesPerMultiprocessor = figure(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR),
                    .threadsPerMultiprocessor = figure(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR),
                    .blocksPerMultiprocessor = figure(CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR),
                    .registersPerMultiprocessor = figure(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR),
                    .registersPerBlock = figure(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK),
                    .memoryBytes = memory,
                    .maxBufferBytes = memory,
                    .cacheBytes = figure(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE),
                    .clockHertz = 1e3 * figure(CU_DEVICE_ATTRIBUTE_CLOCK_RATE)};
    // Memory moves data twice a clock, and a fused multiply-add counts as two operations.
    info.peakBytesPerSecond =
        2e3 * figure(CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE) * figure(CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH) / 8;
    info.peakFlopsPerSecond = 2 * info.clockHertz * info.multiprocessors * floatLanesPerMultiprocessor(info.capability);
    return info;
}

std::vector<DeviceInfo> usableDevices()
{
    const Driver& driver = Driver::get();
    int count = 0;
    int version = 0;
    driver.require(driver.cuDeviceGetCount(&count), "counting devices");
    driver.require(driver.cuDriverGetVersion(&version), "asking the driver's version");
    if (count == 0)
        throw DriverMissing("the NVIDIA driver finds no GPU");
    if (const Toolkit& toolkit = Toolkit::get(); version / 1000 < toolkit.major) {
        throw Error(fmt::format("the NVIDIA driver, {}, cannot run what {} compiles; update it, or set CUDA_HOME to an "
                                "older toolkit",
                                driverName(version), toolkit.compilerVersion()));
    }
    std::vector<DeviceInfo> devices;
    devices.reserve(count);
    for (int index = 0; index < count; ++index)
        devices.push_back(describe(driver, index, version));
    return devices;
}

bool userHidesGpus()
{
    const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
    return visible && (trimmed(visible).empty() || trimmed(visible) == "-1");
}

} // namespace

DeviceList listDevices()
try {
    if (userHidesGpus())
        return {.whyNone = "CUDA_VISIBLE_DEVICES hides every NVIDIA GPU"};
    return {usableDevices()};
} catch (const DriverMissing& missing) {
    if (hasNvidiaGpu())
        return {.whyNone = "there is an NVIDIA GPU, but " + missing.cause(), .unusable = true};
    return {.whyNone = "there is no NVIDIA GPU"};
} catch (const Error& error) {
    return {.whyNone = error.cause(), .unusable = true};
}

} // namespace ks::cuda
