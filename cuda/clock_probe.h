#pragma once

#include "cuda/module.h"

namespace ks::cuda {

/// A one-thread kernel that counts the GPU's cycles over 50 µs. Queued just before a timed launch, it notices
/// throttling, and keeps the GPU busy while the host queues the rest, so that events do not time the host.
class ClockProbe {
public:
    explicit ClockProbe(const DeviceInfo& device);

    void enqueue();
    /// Once the device is idle: for each probe since the last call, whether the clock was low.
    std::vector<bool> collect();

private:
    DeviceInfo m_device;
    Module m_module;
    CUfunction m_function;
    Allocation m_results;
    std::size_t m_queued = 0;
};

} // namespace ks::cuda
