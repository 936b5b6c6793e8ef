#include "opencl/opencl_device.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "opencl/bound_launch.h"
#include "opencl/host_pages.h"

#include <fmt/core.h>

#include <numeric>
#include <utility>

namespace ks::opencl {
namespace {

/// On a GPU, OpenCL's figure is often a smaller cache's than the last.
constexpr std::uint64_t leastEvictionBytes = 128 * mebibyte;

/// Once kernels have run, an error from the queue is most likely their doing.
void checkQueued(cl_int code)
{
    if (code == CL_MEM_OBJECT_ALLOCATION_FAILURE)
        refuse("the device has no room for the buffers");
    if (code != CL_SUCCESS)
        throw ConfigFailure(Status::Crashed, fmt::format("the device failed with {}", errorName(code)));
}

struct OpenClMemory : Memory {
    OpenClMemory(const Context& context, std::uint64_t bytes, std::uint64_t margin)
        : queue(context.queue()), inside{margin, std::max<std::uint64_t>(bytes, 1)}
    {
        const std::uint64_t size = inside.size + 2 * margin;
        if (context.info().isCpu)
            pages.emplace(size);
        cl_int code = CL_SUCCESS;
        whole.reset(clCreateBuffer(context.handle(), CL_MEM_READ_WRITE | (pages ? CL_MEM_USE_HOST_PTR : 0), size,
                                   pages ? pages->data() : nullptr, &code));
        if (code == CL_SUCCESS)
            passed.reset(clCreateSubBuffer(whole.get(), 0, CL_BUFFER_CREATE_TYPE_REGION, &inside, &code));
        if (code != CL_SUCCESS)
            refuse(fmt::format("the device has no room for a buffer of {}: {}", formatBytes(bytes), errorName(code)));
    }

    ~OpenClMemory() override { clFinish(queue); } // Queued work may still use the pages.

    cl_command_queue queue;
    cl_buffer_region inside;
    std::optional<HostPages> pages;
    MemoryHandle whole;
    MemoryHandle passed;
};

cl_mem handleOf(const Region& region)
{
    return static_cast<OpenClMemory*>(region.memory)->whole.get();
}

/// The events of each run that is queued, one a launch.
using Runs = std::vector<std::vector<EventHandle>>;

class OpenClExecutable : public Executable {
public:
    OpenClExecutable(std::vector<BoundLaunch> launches, Runs& runs) : m_launches(std::move(launches)), m_runs(runs) {}

    void enqueue() override
    {
        std::vector<EventHandle>& events = m_runs.emplace_back();
        for (const BoundLaunch& launch : m_launches)
            events.push_back(launch.enqueue());
    }

    Region symbol(const std::string&) override { throw Error("OpenCL has no device variables"); }

private:
    std::vector<BoundLaunch> m_launches;
    Runs& m_runs;
};

class OpenClDevice : public Device {
public:
    explicit OpenClDevice(Context& context) : m_context(context), m_queue(context.queue()) {}

    const DeviceInfo& info() const override { return m_context.info(); }

    std::unique_ptr<Memory> allocate(std::uint64_t bytes, std::uint64_t margin) override
    {
        return std::make_unique<OpenClMemory>(m_context, bytes, margin);
    }

    void write(Region to, const char* from) override
    {
        checkQueued(
            clEnqueueWriteBuffer(m_queue, handleOf(to), CL_TRUE, to.offset, to.bytes, from, 0, nullptr, nullptr));
    }

    void read(Region from, char* to) override
    {
        checkQueued(
            clEnqueueReadBuffer(m_queue, handleOf(from), CL_FALSE, from.offset, from.bytes, to, 0, nullptr, nullptr));
    }

    void fill(Region to, std::uint8_t byte) override
    {
        // Drivers fill faster from a long pattern, but it must divide the offset and the size.
        std::array<std::uint8_t, 128> pattern{};
        pattern.fill(byte);
        const std::size_t size = std::gcd(pattern.size(), std::gcd(to.offset, to.bytes));
        checkQueued(
            clEnqueueFillBuffer(m_queue, handleOf(to), pattern.data(), size, to.offset, to.bytes, 0, nullptr, nullptr));
    }

    void copy(Region to, Region from) override
    {
        checkQueued(clEnqueueCopyBuffer(m_queue, handleOf(from), handleOf(to), from.offset, to.offset, to.bytes, 0,
                                        nullptr, nullptr));
    }

    void evict(std::span<Memory* const> memory) override
    {
        if (!info().isCpu || !HostPages::canEvict())
            return overwriteCaches();
        checkQueued(clFinish(m_queue));
        for (Memory* each : memory) {
            if (const auto* held = static_cast<OpenClMemory*>(each))
                held->pages->evict(held->inside.origin, held->inside.size);
        }
    }

    std::unique_ptr<Executable> load(const Program& program, const Compiled& compiled,
                                     std::span<Memory* const> buffers) override
    {
        if (!program.unit.symbols.empty())
            refuse(fmt::format("OpenCL cannot copy a buffer to the device variable '{}'", program.unit.symbols[0]));
        const auto memoryOf = [&](std::size_t index) {
            return buffers[index] ? static_cast<OpenClMemory*>(buffers[index])->passed.get() : nullptr;
        };
        std::vector<BoundLaunch> launches;
        launches.reserve(program.launches.size());
        for (const Launch& launch : program.launches)
            launches.emplace_back(m_context, program.unit, compiled, launch, memoryOf);
        return std::make_unique<OpenClExecutable>(std::move(launches), m_runs);
    }

    std::vector<Reading> finish() override
    {
        const Runs runs = std::exchange(m_runs, {});
        checkQueued(clFinish(m_queue));
        std::vector<Reading> readings;
        for (const std::vector<EventHandle>& events : runs) {
            double nanoseconds = 0;
            for (const EventHandle& event : events)
                nanoseconds += nanosecondsOf(event.get());
            readings.push_back({static_cast<float>(nanoseconds / 1e6)});
        }
        return readings;
    }

private:
    static double nanosecondsOf(cl_event event)
    {
        checkQueued(query<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS));
        const auto at = [&](cl_profiling_info moment) {
            return query<cl_long>(clGetEventProfilingInfo, event, moment);
        };
        return static_cast<double>(at(CL_PROFILING_COMMAND_END) - at(CL_PROFILING_COMMAND_START));
    }

    void overwriteCaches()
    {
        const std::uint64_t wanted = std::max(2 * info().cacheBytes, info().isCpu ? mebibyte : leastEvictionBytes);
        const std::uint64_t bytes = std::min(wanted, info().maxBufferBytes);
        if (!m_evictor)
            m_evictor = allocate(bytes, 0);
        fill({m_evictor.get(), 0, bytes}, 0);
    }

    Context& m_context;
    cl_command_queue m_queue;
    Runs m_runs;
    std::unique_ptr<Memory> m_evictor;
};

} // namespace

std::unique_ptr<Device> openDevice(Context& context)
{
    return std::make_unique<OpenClDevice>(context);
}

} // namespace ks::opencl
