#pragma once

#include "core/run/search/strategy.h"

#include <chrono>

namespace ks {

using Seconds = std::chrono::duration<double>;

/// Which stored results stand in for a measurement.
enum class Reuse { All, RetryDoubtful, None };

struct RunOptions {
    /// "cuda:0", "opencl:1", "ssh:HOST" or "slurm:OPTIONS"; none means the default device.
    std::vector<std::string> devices;
    StrategyKind strategy = StrategyKind::All;
    std::optional<std::uint64_t> configBudget; ///< For each ranking.
    std::optional<Seconds> timeBudget;
    std::uint64_t seed = 0;
    Seconds timeout{60}; ///< For a config's compile and for its launches, each.
    Reuse reuse = Reuse::All;
    bool warmCache = false;
    bool eventTimer = false;     ///< Times with CUDA events although CUPTI is there.
    bool retimeFinalists = true; ///< Ends by timing the best few again, in turns.
    bool sweepSizes = false;     ///< Runs each of [[sizes]] in place of today's constants.
    std::filesystem::path store; ///< Empty for the user's own.

    /// Reads "200" as a budget in configs and "30m" as one in time. Throws Error for other text.
    void setBudget(std::string_view text);
    /// How many of so many rows the budget in configs lets a strategy choose.
    Count limited(const Count& rows) const { return configBudget ? std::min(rows, Count(*configBudget)) : rows; }
};

struct RunProgress {
    Count done;
    Count total;
    std::uint64_t failed = 0;
    std::uint64_t reused = 0;
    std::optional<Seconds> timeLeft;
    std::string activity; ///< "Compiling", "Timing the finalists again".
};

} // namespace ks
