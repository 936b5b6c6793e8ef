#include "cuda/clock_probe.h"

#include "cuda/compiler.h"

#include <algorithm>
#include <utility>

namespace ks::cuda {
namespace {

constexpr double throttledShare = 0.75; // Of the clock that the device is rated for.
constexpr const char* entry = "kscope_clock_probe";

// The timer may tick only once a microsecond, so the count runs from one tick to another.
constexpr const char* source = R"(
__device__ unsigned long long nanoseconds()
{
    unsigned long long now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

extern "C" __global__ void kscope_clock_probe(float* hertz, unsigned slot)
{
    const unsigned long long before = nanoseconds();
    unsigned long long start, end;
    while ((start = nanoseconds()) == before) {}
    const long long cycles = clock64();
    while ((end = nanoseconds()) - start < 50000) {}
    hertz[slot] = 1e9f * (clock64() - cycles) / (end - start);
}
)";

std::string compileProbe(int capability)
{
    Compiled compiled = compile({{.files = {{"clock_probe.cu", Blob(source)}}, .entries = {entry}}, capability});
    if (!compiled.failure.empty())
        throw Error(compiled.failure);
    return std::move(compiled.binary);
}

} // namespace

ClockProbe::ClockProbe(const DeviceInfo& device)
    : m_device(device), m_module(compileProbe(device.capability)), m_function(m_module.function(entry)),
      m_results(largestBatch * sizeof(float), 0)
{}

void ClockProbe::enqueue()
{
    const Scalar slot{ElementType::U32, static_cast<std::int64_t>(m_queued++)};
    const std::array<Memory*, 1> buffers{&m_results};
    BoundLaunch(m_function, {.entry = entry, .arguments = {BufferIndex{0}, slot}}, buffers, m_device).enqueue();
}

std::vector<bool> ClockProbe::collect()
{
    std::vector<float> hertz(std::exchange(m_queued, 0));
    const Driver& driver = Driver::get();
    if (!hertz.empty())
        driver.check(driver.cuMemcpyDtoH(hertz.data(), m_results.start, hertz.size() * sizeof(float)),
                     "reading the clock");
    std::vector<bool> low(hertz.size());
    std::transform(hertz.begin(), hertz.end(), low.begin(),
                   [&](float clock) { return clock < throttledShare * m_device.clockHertz; });
    return low;
}

} // namespace ks::cuda
