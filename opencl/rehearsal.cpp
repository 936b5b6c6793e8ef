#include "opencl/rehearsal.h"

#include "core/base/files.h"
#include "core/measure/launch_checks.h"
#include "opencl/bound_launch.h"
#include "opencl/host_pages.h"

#include <algorithm>
#include <chrono>
#include <set>
#include <thread>

namespace ks::opencl {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t stageBytes = 1024 * mebibyte; // Pages that no kernel touches cost nothing.
constexpr std::size_t mostBlocks = 16;              // The compile's timeout covers them all.
constexpr std::uint64_t largeGridThreads = 65535;   // PoCL makes other code for a grid this wide.

/// The smallest launch that gets the same machine code.
Launch shrunk(Launch launch)
{
    bool isLarge = false;
    for (std::size_t axis = 0; axis < launch.grid.size(); ++axis) {
        const std::uint64_t cubes = (largeGridThreads - 1) / launch.block[axis] + 1;
        launch.grid[axis] = launch.grid[axis] >= cubes && !isLarge ? cubes : 1;
        isLarge |= launch.grid[axis] > 1;
    }
    return launch;
}

bool endsSoon(cl_event event)
{
    const auto status = [&] { return query<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS); };
    while (status() > CL_RUNNING)
        std::this_thread::sleep_for(1ms);
    const auto deadline = std::chrono::steady_clock::now() + 2s;
    while (status() > CL_COMPLETE && std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(200us);
    return status() <= CL_COMPLETE;
}

} // namespace

bool rehearse(Context& context, const CompileRequest& request, const Compiled& compiled)
{
    std::set<std::tuple<std::string, Dim3, Dim3>> done;
    for (const Launch& full : request.launches) {
        try {
            checkLimits(full, context.info());
            const Launch launch = shrunk(full);
            if (done.size() == mostBlocks || !done.emplace(launch.entry, launch.block, launch.grid).second)
                continue;
            checkArgumentCount(launch, kernelOf(launch, compiled));

            auto pages = std::make_unique<HostPages>(stageBytes);
            const MemoryHandle stage(
                clCreateBuffer(context.handle(), CL_MEM_USE_HOST_PTR, stageBytes, pages->data(), nullptr));
            const BoundLaunch bound(context, request.unit, compiled, launch, [&](std::size_t) { return stage.get(); });
            const EventHandle event = bound.enqueue();
            clFlush(context.queue());
            if (!endsSoon(event.get())) {
                std::ignore = pages.release(); // The kernel still uses them.
                return false;
            }
        } catch (const ConfigFailure&) {
            continue; // The measuring process will say why.
        }
    }
    return true;
}

} // namespace ks::opencl
