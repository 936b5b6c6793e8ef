#include "core/results/formats/recorded_measurement.h"

#include "core/base/text.h"
#include "core/measure/statistics.h"

#include <boost/math/distributions/students_t.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

namespace ks {
namespace {

double studentsFactor(std::size_t samples)
{
    thread_local std::map<std::size_t, double> known;
    double& factor = known[samples];
    if (factor == 0)
        factor = quantile(boost::math::students_t(static_cast<double>(samples - 1)), 0.975);
    return factor;
}

Timing intervalAround(double time, std::span<const float> samples)
{
    // Wide enough for times that were rounded when written.
    const auto isTheTime = [time](double statistic) { return std::abs(statistic - time) <= 2e-6 * time; };
    if (samples.size() < 2)
        return {time, time, time};

    const auto count = static_cast<double>(samples.size());
    const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
    Timing interval{time, time, time};
    if (isTheTime(mean)) {
        double squares = 0;
        for (const float sample : samples)
            squares += (sample - mean) * (sample - mean);
        const double margin = studentsFactor(samples.size()) * std::sqrt(squares / (count - 1) / count);
        // One slow launch widens the margin on both sides, but gives no ground for a mean below every sample.
        interval = {time, std::max<double>(time - margin, std::ranges::min(samples)), time + margin};
    } else if (const Timing median = timingOf(samples); isTheTime(median.median)) {
        interval = median;
    }
    return {time, std::min(interval.low, time), std::max(interval.high, time)};
}

bool isUsableTime(double milliseconds)
{
    // Early releases of Kernel Tuner wrote 1e20 for a failure.
    return milliseconds > 0 && milliseconds < 1e20;
}

} // namespace

Measurement recordedSuccess(double milliseconds, std::vector<float> samples)
{
    if (!isUsableTime(milliseconds))
        return recordedFailure("no usable time was recorded");
    std::erase_if(samples, [](float sample) { return !isUsableTime(sample); });
    return {.timing = intervalAround(milliseconds, samples), .samples = std::move(samples)};
}

Measurement recordedFailure(std::string_view cause)
{
    static const std::map<std::string_view, Status> statusOfCause{{"CompilationFailedConfig", Status::CompileFailed},
                                                                  {"CompilationFailed", Status::CompileFailed},
                                                                  {"compile", Status::CompileFailed},
                                                                  {"InvalidConfig", Status::Refused},
                                                                  {"DeviceLimitsExceeded", Status::Refused},
                                                                  {"constraints", Status::Refused},
                                                                  {"ValidationFailed", Status::Wrong},
                                                                  {"correctness", Status::Wrong},
                                                                  {"disqualified", Status::Wrong},
                                                                  {"timeout", Status::TimedOut}};
    const auto found = statusOfCause.find(cause);
    return {.status = found == statusOfCause.end() ? Status::Crashed : found->second, .message = std::string(cause)};
}

bool isSound(const Timing& timing)
{
    return isUsableTime(timing.median) && timing.low >= 0 && timing.low <= timing.median &&
           timing.median <= timing.high;
}

double millisecondsPer(std::string_view unit)
{
    static constexpr std::array<std::pair<std::string_view, double>, 11> units{{{"", 1},
                                                                                {"ms", 1},
                                                                                {"milliseconds", 1},
                                                                                {"miliseconds", 1},
                                                                                {"us", 1e-3},
                                                                                {"µs", 1e-3},
                                                                                {"microseconds", 1e-3},
                                                                                {"ns", 1e-6},
                                                                                {"nanoseconds", 1e-6},
                                                                                {"s", 1e3},
                                                                                {"seconds", 1e3}}};
    for (const auto& [name, milliseconds] : units)
        if (lowerCase(unit) == name)
            return milliseconds;
    throw Error(fmt::format("unknown unit of time '{}'", unit));
}

double* RecordedRates::slotFor(std::string_view metric)
{
    if (metric.ends_with("/s") && (lowerCase(metric) == "gflop/s" || lowerCase(metric) == "gflops/s"))
        return &gigaflops;
    return metric == "GB/s" ? &gigabytes : nullptr;
}

Result RecordedRates::resultWith(Measurement measurement) const
{
    const double milliseconds = measurement.timing ? measurement.timing->median : 0;
    const auto amount = [milliseconds](double rate) {
        const double done = rate * 1e6 * milliseconds;
        return std::isfinite(done) && done > 0 ? done : 0;
    };
    return {.measurement = std::move(measurement), .flops = amount(gigaflops), .bytes = amount(gigabytes)};
}

} // namespace ks
