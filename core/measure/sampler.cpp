#include "core/measure/sampler.h"

#include "core/measure/statistics.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t fewestSamples = 3;
constexpr std::size_t mostSamples = 1000;
constexpr std::size_t mostLostInARow = 20;
constexpr double hopelessRatio = 2; // This far behind, two samples show it.
constexpr int mostRests = 3;
constexpr Milliseconds firstRest = 25ms;
constexpr Milliseconds longestBatch = 25ms; // Keeps the plot live.

} // namespace

Pace paceFor(bool isCpu)
{
    return isCpu ? Pace{0ms, 7, 0.02, 10ms, 500ms, 1.25} : Pace{5ms, 10, 0.005, 200ms, 2s, 1.1};
}

Pace finalistPaceFor(bool isCpu)
{
    return isCpu ? Pace{0ms, 9, 0.01, 30ms, 500ms} : Pace{5ms, 30, 0.002, 500ms, 4s};
}

Sampler::Sampler(const Pace& pace, std::optional<std::uint64_t> repeats, std::optional<double> bestMilliseconds)
    : m_pace(pace), m_repeats(repeats), m_best(bestMilliseconds)
{}

bool Sampler::timerFailed() const
{
    return m_lostInARow >= mostLostInARow;
}

bool Sampler::hasLost() const
{
    if (!m_best || m_repeats || m_samples.size() < 2)
        return false;
    return timingOf(m_samples).low > *m_best * (m_samples.size() < fewestSamples ? hopelessRatio : m_pace.losingRatio);
}

bool Sampler::mayWin() const
{
    return !timerFailed() && (!m_best || timingOf(m_samples).median <= *m_best);
}

bool Sampler::hasEnough() const
{
    const std::size_t count = m_samples.size();
    if (m_repeats)
        return count >= std::max<std::uint64_t>(*m_repeats, 1);
    if (count < m_pace.leastSamples)
        return count >= fewestSamples && m_elapsed > m_pace.slowBudget;
    const Timing timing = timingOf(m_samples);
    return count >= mostSamples || m_elapsed > m_pace.budget ||
           timing.high - timing.low <= 2 * m_pace.precision * timing.median;
}

std::size_t Sampler::wanted() const
{
    if (timerFailed() || hasEnough() || hasLost())
        return 0;
    const std::size_t count = m_samples.size();
    if (m_launches == 0 || (m_best && !m_repeats && count < fewestSamples))
        return 1;
    std::size_t goal = count < m_pace.leastSamples ? m_pace.leastSamples : std::min(count + count / 2, mostSamples);
    if (m_repeats)
        goal = *m_repeats;
    const double affordable = longestBatch / std::max<Milliseconds>(m_elapsed / m_launches, 1us);
    return std::max<std::size_t>(1, std::min({goal - count, static_cast<std::size_t>(affordable), largestBatch}));
}

Milliseconds Sampler::add(std::span<const Reading> readings, Milliseconds elapsed)
{
    m_elapsed += elapsed;
    m_launches += readings.size();
    bool rest = false;
    for (const Reading& reading : readings) {
        const float time = reading.milliseconds.value_or(0);
        m_lostInARow = std::isfinite(time) && time > 0 ? 0 : m_lostInARow + 1;
        if (m_lostInARow > 0)
            continue;
        if (reading.throttled && m_rests < mostRests) {
            rest = true;
            continue;
        }
        m_samples.push_back(time);
        m_throttledSamples += reading.throttled;
    }
    return rest ? firstRest * (1 << m_rests++) : Milliseconds();
}

void Sampler::report(Measurement& measurement) const
{
    if (timerFailed()) {
        measurement.status = Status::Crashed;
        measurement.message = fmt::format("the timer gave no time for {} launches in a row", m_lostInARow);
        return;
    }
    measurement.samples = m_samples;
    measurement.timing = timingOf(m_samples);
    measurement.stoppedEarly = !hasEnough() && hasLost();
    measurement.throttled = 4 * m_throttledSamples > m_samples.size();
}

} // namespace ks
