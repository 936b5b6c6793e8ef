#include "cuda/cuda_device.h"

#include "cuda/clock_probe.h"
#include "cuda/timer.h"
#include "cuda/toolkit.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks::cuda {
namespace {

class CudaExecutable : public Executable {
public:
    CudaExecutable(const Program& program, const Compiled& compiled, std::span<Memory* const> buffers,
                   const DeviceInfo& device, ClockProbe& probe, Timer& timer)
        : m_module(compiled.binary), m_probe(probe), m_timer(timer)
    {
        for (const Launch& launch : program.launches)
            m_launches.emplace_back(m_module.function(kernelOf(launch, compiled).loweredName), launch, buffers, device);
    }

    void enqueue() override
    {
        m_probe.enqueue();
        m_timer.start();
        for (BoundLaunch& launch : m_launches)
            launch.enqueue();
        m_timer.stop();
    }

    Region symbol(const std::string& name) override { return m_module.variable(name); }

private:
    Module m_module;
    std::vector<BoundLaunch> m_launches;
    ClockProbe& m_probe;
    Timer& m_timer;
};

/// All work goes to the legacy default stream, which the plain copies are ordered with too.
class CudaDevice : public Device {
public:
    CudaDevice(DeviceInfo info, bool eventTimer)
        : m_info(std::move(info)), m_probe(m_info), m_evictor(evictorBytes(), 0)
    {
        if (!eventTimer)
            tryCupti();
        m_info.timer = m_timer ? "CUPTI" : "CUDA events";
        if (!m_timer)
            m_timer = makeEventTimer();
    }

    const DeviceInfo& info() const override { return m_info; }

    std::unique_ptr<Memory> allocate(std::uint64_t bytes, std::uint64_t margin) override
    {
        return std::make_unique<Allocation>(bytes, margin);
    }

    void write(Region to, const char* from) override
    {
        m_driver.check(m_driver.cuMemcpyHtoD(addressOf(to), from, to.bytes), "writing a buffer");
    }

    void read(Region from, char* to) override
    {
        m_driver.check(m_driver.cuMemcpyDtoH(to, addressOf(from), from.bytes), "reading a buffer");
    }

    void fill(Region to, std::uint8_t byte) override
    {
        m_driver.check(m_driver.cuMemsetD8Async(addressOf(to), byte, to.bytes, nullptr), "filling a buffer");
    }

    void copy(Region to, Region from) override
    {
        m_driver.check(m_driver.cuMemcpyDtoDAsync(addressOf(to), addressOf(from), to.bytes, nullptr),
                       "copying a buffer");
    }

    void evict(std::span<Memory* const>) override { fill({&m_evictor, 0, evictorBytes()}, 0); }

    std::unique_ptr<Executable> load(const Program& program, const Compiled& compiled,
                                     std::span<Memory* const> buffers) override
    {
        return std::make_unique<CudaExecutable>(program, compiled, buffers, m_info, m_probe, *m_timer);
    }

    std::vector<Reading> finish() override
    {
        m_driver.check(m_driver.cuCtxSynchronize(), "waiting for the device");
        const std::vector<std::optional<float>> times = m_timer->collect();
        const std::vector<bool> throttled = m_probe.collect();
        std::vector<Reading> readings(times.size());
        for (std::size_t index = 0; index < times.size(); ++index)
            readings[index] = {times[index], throttled.at(index)};
        return readings;
    }

private:
    /// Twice L2, as it does not replace its lines strictly by age.
    std::uint64_t evictorBytes() const { return std::max<std::uint64_t>(2 * m_info.cacheBytes, 1); }

    /// CUPTI may accept every call and still record nothing, so it has to time the probe before it is trusted.
    void tryCupti()
    try {
        m_timer = makeCuptiTimer();
        for (int launch = 0; launch < 4; ++launch) {
            m_timer->start();
            m_probe.enqueue();
            m_timer->stop();
        }
        if (std::ranges::none_of(finish(), [](const Reading& reading) { return reading.milliseconds.has_value(); }))
            throw Error("CUPTI records no kernel times");
    } catch (const ConfigFailure&) {
        throw;
    } catch (const Error& error) {
        m_timer.reset();
        m_info.note = error.cause();
    }

    const Driver& m_driver = Driver::get();
    DeviceInfo m_info;
    ClockProbe m_probe;
    Allocation m_evictor;
    std::unique_ptr<Timer> m_timer;
};

} // namespace

std::unique_ptr<Device> openDevice(const DeviceInfo& info, bool eventTimer)
try {
    if (std::ranges::count(Toolkit::get().capabilities(), info.capability) == 0) {
        throw Error(fmt::format("{} cannot compile for compute capability {}.{}; set CUDA_HOME to a toolkit that can",
                                info.compiler, info.capability / 10, info.capability % 10));
    }
    const Driver& driver = Driver::get();
    CUdevice device = 0;
    CUcontext context = nullptr;
    driver.require(driver.cuDeviceGet(&device, info.index), "finding the device");
    driver.require(driver.cuDevicePrimaryCtxRetain(&context, device), "making a context");
    driver.require(driver.cuCtxSetCurrent(context), "entering the context");
    return std::make_unique<CudaDevice>(info, eventTimer);
} catch (const Error& error) {
    throw Error(fmt::format("cuda:{}, {}, cannot be used: {}", info.index, info.model, error.cause()));
}

} // namespace ks::cuda
