#pragma once

#include <memory>
#include <optional>
#include <vector>

namespace ks::cuda {

/// Times groups of launches.
class Timer {
public:
    virtual ~Timer() = default;

    /// The launches queued between these two make one group.
    virtual void start() = 0;
    virtual void stop() = 0;
    /// Once the device is idle: the milliseconds of each group since the last call, where they are known.
    virtual std::vector<std::optional<float>> collect() = 0;
};

/// Adds up the kernels' own durations, from CUPTI's activity records. Throws Error where CUPTI is not to be had.
std::unique_ptr<Timer> makeCuptiTimer();
/// Takes the time between two events, which holds a few microseconds of the launch as well.
std::unique_ptr<Timer> makeEventTimer();

} // namespace ks::cuda
