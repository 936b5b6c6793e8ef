#pragma once

#include "core/space/config.h"
#include "core/target/target.h"

namespace ks {

/// What one cube of a launch takes from an SM.
struct CubeDemand {
    std::int64_t threads = 1;
    std::int64_t registers = 0; ///< Of one thread; 0 before a compile has told.
    std::int64_t staticSharedBytes = 0;
    std::int64_t dynamicSharedBytes = 0;
    std::int64_t barriers = 1;
    /// Our launches always ask for more than 48 KiB of shared memory when they need it.
    bool optsIn = true;
};

struct Occupancy {
    double fraction = 0; ///< Of the planes that an SM can hold.
    std::int64_t cubesPerSm = 0;
    std::optional<std::int64_t> cubesPerWave; ///< Absent where the target has no `sm_count`.
    std::int64_t registersPerCube = 0;
    std::int64_t sharedBytesPerCube = 0;
    /// "warps", "registers", "shared", "blocks" or "barriers"; several are joined by '+'.
    std::string limiter;
};

/// Why occupancy cannot be computed for this target in this build; empty when it can.
std::string occupancyObstacle(const Target& target);
/// Throws occupancyObstacle() if there is one.
Occupancy occupancyOf(const Target& target, const CubeDemand& demand);

/// The threads and dynamic shared memory of the config's main launch.
CubeDemand demandOf(const KernelSpec& spec, const Config& config);
/// The most cubes of the config's main launch that the target runs at once, by what is known before compiling.
/// Nothing where the target does not tell, or no cube fits.
std::optional<std::uint64_t> cubesPerWave(const Target& target, const KernelSpec& spec, const Config& config);

enum class OccupancyAxis { Threads, Registers, SharedBytes };

struct OccupancyPoint {
    std::int64_t demand = 0;
    double fraction = 0;
};

/// Occupancy as one part of the demand runs over all that the target allows.
std::vector<OccupancyPoint> occupancyCurve(const Target& target, CubeDemand demand, OccupancyAxis axis);

} // namespace ks
