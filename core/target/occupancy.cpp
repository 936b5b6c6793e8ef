#include "core/target/occupancy.h"

#include <fmt/format.h>

#ifdef KERNELSCOPE_HAS_CUDA_OCCUPANCY
#include <cuda_occupancy.h>
#endif

#include <algorithm>

namespace ks {
namespace {

/// The calculator counts in `int`. Whatever is this large fits nowhere, so its exact size does not matter.
constexpr std::int64_t hugeCount = 1 << 20;
constexpr std::int64_t hugeBytes = 1 << 28;

int figureOf(const Target& target, std::string_view constant)
{
    const auto figure = target.figure(constant);
    if (!figure || *figure < 0 || *figure > hugeBytes)
        throw Error(fmt::format("occupancy needs the constant '{}' in the target {}", constant, target.name));
    return static_cast<int>(*figure);
}

#ifdef KERNELSCOPE_HAS_CUDA_OCCUPANCY

cudaOccDeviceProp deviceOf(const Target& target)
{
    cudaOccDeviceProp device;
    device.computeMajor = target.capability() / 10;
    device.computeMinor = target.capability() % 10;
    device.maxThreadsPerBlock = figureOf(target, "max_block_threads");
    device.maxThreadsPerMultiprocessor = figureOf(target, "threads_per_sm");
    device.regsPerBlock = figureOf(target, "max_registers_per_block");
    device.regsPerMultiprocessor = figureOf(target, "registers_per_sm");
    device.warpSize = figureOf(target, "warp_size");
    device.sharedMemPerBlock = figureOf(target, "default_shared_per_block");
    device.sharedMemPerMultiprocessor = figureOf(target, "shared_per_sm");
    device.sharedMemPerBlockOptin = figureOf(target, "max_shared_per_block");
    device.reservedSharedMemPerBlock = figureOf(target, "reserved_shared_per_block");
    device.numSms = 1;
    return device;
}

/// The calculator's own mask of limits also keeps those that barriers undercut.
std::string limiterOf(const cudaOccResult& result)
{
    const std::pair<std::string_view, int> limits[] = {{"warps", result.blockLimitWarps},
                                                       {"registers", result.blockLimitRegs},
                                                       {"shared", result.blockLimitSharedMem},
                                                       {"blocks", result.blockLimitBlocks},
                                                       {"barriers", result.blockLimitBarriers}};
    std::vector<std::string_view> reached;
    for (const auto& [name, cubes] : limits) {
        if (cubes == result.activeBlocksPerMultiprocessor)
            reached.push_back(name);
    }
    return fmt::to_string(fmt::join(reached, "+"));
}

Occupancy calculate(const Target& target, const CubeDemand& demand)
{
    const cudaOccDeviceProp device = deviceOf(target);
    const int threads = std::clamp<std::int64_t>(demand.threads, 1, hugeCount);
    const std::size_t dynamicBytes = std::clamp<std::int64_t>(demand.dynamicSharedBytes, 0, hugeBytes);

    cudaOccFuncAttributes function;
    function.maxThreadsPerBlock = device.maxThreadsPerBlock;
    function.numRegs = demand.registers;
    function.sharedSizeBytes = demand.staticSharedBytes;
    function.numBlockBarriers = demand.barriers;
    if (demand.optsIn && function.sharedSizeBytes + dynamicBytes > device.sharedMemPerBlock) {
        function.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
        function.maxDynamicSharedSizeBytes = dynamicBytes;
    }

    const cudaOccDeviceState state;
    cudaOccResult result{};
    result.blockLimitBarriers = INT_MAX; // It is set only where barriers count.
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &function, &state, threads, dynamicBytes) !=
        CUDA_OCC_SUCCESS) {
        throw Error(fmt::format("CUDA's occupancy calculator knows no device with the figures of {}", target.name));
    }

    const int planes = (threads + device.warpSize - 1) / device.warpSize;
    const int cubes = result.activeBlocksPerMultiprocessor;
    return {.fraction = 1.0 * cubes * planes * device.warpSize / device.maxThreadsPerMultiprocessor,
            .cubesPerSm = cubes,
            .registersPerCube = result.allocatedRegistersPerBlock,
            .sharedBytesPerCube = static_cast<std::int64_t>(result.allocatedSharedMemPerBlock),
            .limiter = limiterOf(result)};
}

#else

Occupancy calculate(const Target&, const CubeDemand&)
{
    throw Error("occupancy needs cuda_occupancy.h, and this Kernelscope was built without the CUDA Toolkit");
}

#endif

} // namespace

std::string occupancyObstacle(const Target& target)
{
    try {
        occupancyOf(target, {});
    } catch (const Error& error) {
        return error.cause();
    }
    return {};
}

Occupancy occupancyOf(const Target& target, const CubeDemand& demand)
{
    if (target.capability() == 0)
        throw Error(fmt::format("occupancy needs an NVIDIA card or architecture, which {} is not", target.name));
    Occupancy occupancy = calculate(target, demand);
    if (target.figure("sm_count"))
        occupancy.cubesPerWave = occupancy.cubesPerSm * figureOf(target, "sm_count");
    return occupancy;
}

CubeDemand demandOf(const KernelSpec& spec, const Config& config)
{
    const ConfigEvaluator evaluator(spec, config);
    CubeDemand demand{.dynamicSharedBytes = evaluator.integer(spec.bench.launch.sharedBytes, 0)};
    for (const Expression& axis : blockOf(spec))
        demand.threads *= std::clamp<std::int64_t>(evaluator.integer(axis), 1, hugeCount);
    return demand;
}

std::optional<std::uint64_t> cubesPerWave(const Target& target, const KernelSpec& spec, const Config& config)
{
    if (!occupancyObstacle(target).empty())
        return std::nullopt;
    CubeDemand demand = demandOf(spec, config);
    demand.dynamicSharedBytes =
        std::max(demand.dynamicSharedBytes, ConfigEvaluator(spec, config).integer(spec.modelSharedBytes, 0));
    const auto cubes = occupancyOf(target, demand).cubesPerWave;
    return cubes > 0 ? cubes : std::nullopt;
}

std::vector<OccupancyPoint> occupancyCurve(const Target& target, CubeDemand demand, OccupancyAxis axis)
{
    std::vector<OccupancyPoint> curve;
    const auto sweep = [&](std::int64_t& part, int first, std::string_view last, int step) {
        const int end = figureOf(target, last);
        for (part = first; part <= end; part += step)
            curve.push_back({part, occupancyOf(target, demand).fraction});
    };
    constexpr int threadStep = 32;
    constexpr int sharedStep = 128;
    switch (axis) {
    case OccupancyAxis::Threads: sweep(demand.threads, threadStep, "max_block_threads", threadStep); break;
    case OccupancyAxis::Registers: sweep(demand.registers, 1, "max_registers_per_thread", 1); break;
    case OccupancyAxis::SharedBytes:
        demand.staticSharedBytes = 0;
        sweep(demand.dynamicSharedBytes, 0, "max_shared_per_block", sharedStep);
        break;
    }
    return curve;
}

} // namespace ks
