#pragma once

#include "core/measure/job.h"

namespace ks {

/// A figure that the back end cannot learn is 0.
struct DeviceInfo {
    int index = 0; ///< Within its back end.
    std::string model;
    std::string driver;
    std::string compiler;
    std::string timer; ///< "CUPTI", "CUDA events" or "OpenCL events". Known once the device is open.
    std::string note;  ///< Why the timer is not CUPTI.
    bool isCpu = false;
    int capability = 0; ///< CUDA's, as major * 10 + minor.

    std::uint64_t multiprocessors = 0;
    std::uint64_t planeWidth = 0;
    std::uint64_t maxBlockThreads = 0;
    Dim3 maxBlock{};
    Dim3 maxGrid{};
    std::uint64_t sharedBytesPerBlock = 0;
    std::uint64_t sharedBytesOptIn = 0; ///< The most that a block can have.
    std::uint64_t sharedBytesReserved = 0;
    std::uint64_t sharedBytesPerMultiprocessor = 0;
    std::uint64_t threadsPerMultiprocessor = 0;
    std::uint64_t blocksPerMultiprocessor = 0;
    std::uint64_t registersPerMultiprocessor = 0;
    std::uint64_t registersPerBlock = 0;
    std::uint64_t memoryBytes = 0;
    std::uint64_t maxBufferBytes = 0;
    std::uint64_t cacheBytes = 0; ///< L2, or a CPU's last level.

    double clockHertz = 0;
    double peakBytesPerSecond = 0;
    double peakFlopsPerSecond = 0; ///< In f32, without tensor cores.
};

} // namespace ks
