#pragma once

#include "core/measure/job.h"
#include "core/measure/measurement.h"

#include <chrono>
#include <span>

namespace ks {

using Milliseconds = std::chrono::duration<double, std::milli>;

/// The most launches that are timed before the device is waited for.
constexpr std::size_t largestBatch = 64;

/// What the timer made of one run of a config's launches.
struct Reading {
    std::optional<float> milliseconds; ///< Absent where the timer lost it.
    bool throttled = false;
};

/// How much effort a config's time is worth.
struct Pace {
    Milliseconds warmup;
    std::size_t leastSamples = 0;
    double precision = 0;    ///< Half the interval over the median, at which sampling ends.
    Milliseconds budget;     ///< Past it, `leastSamples` are enough.
    Milliseconds slowBudget; ///< Past it, three are.
    double losingRatio = 0;  ///< A config whose whole interval is this far above the best has lost.
};

/// A CPU is shared and noisy, so that more samples seldom tighten the interval.
Pace paceFor(bool isCpu);
Pace finalistPaceFor(bool isCpu);

/// Decides how many samples a config gets, and keeps them.
class Sampler {
public:
    Sampler(const Pace& pace, std::optional<std::uint64_t> repeats, std::optional<double> bestMilliseconds = {});

    /// How many launches to time before looking again; 0 when there are enough.
    std::size_t wanted() const;
    /// Takes a batch and the wall time that it took. Returns how long a throttled device should rest.
    Milliseconds add(std::span<const Reading> readings, Milliseconds elapsed);

    void restart() { *this = Sampler(m_pace, m_repeats, m_best); }

    /// Whether it has a time, and that is the best so far.
    bool mayWin() const;
    const std::vector<float>& samples() const { return m_samples; }
    /// Fills in all that concerns time, and the status if the timer gave nothing.
    void report(Measurement& measurement) const;

private:
    bool timerFailed() const;
    bool hasLost() const;
    bool hasEnough() const;

    Pace m_pace;
    std::optional<std::uint64_t> m_repeats;
    std::optional<double> m_best;
    std::vector<float> m_samples;
    Milliseconds m_elapsed{};
    std::size_t m_launches = 0;
    std::size_t m_lostInARow = 0;
    std::size_t m_throttledSamples = 0;
    int m_rests = 0;
};

} // namespace ks
