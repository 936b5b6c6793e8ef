#include "core/results/analysis.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

std::optional<Gain> gainOf(const RunRecord& record, const Timing& winner, const std::optional<Config>& pinned)
{
    const auto found = std::ranges::find(record.results, pinned, &Result::config);
    if (found != record.results.end() && rankedTiming(*found))
        return gainOver(*found->measurement.timing, winner, found - record.results.begin());
    return record.referenceTiming ? std::optional(gainOver(*record.referenceTiming, winner)) : std::nullopt;
}

double quantileOf(std::span<const double> sorted, double fraction)
{
    const double position = fraction * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(position);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], position - std::floor(position));
}

/// The ranked results, fastest first, with their log times less the mean.
struct LogTimes {
    std::vector<std::size_t> order;
    std::vector<double> deviations;
    double sumOfSquares = 0;

    explicit LogTimes(std::span<const Result> results) : order(rankResults(results).order)
    {
        double sum = 0;
        // Relative to the winner, so that equal times give exactly no variance.
        for (const std::size_t i : order)
            sum += deviations.emplace_back(
                std::log(results[i].measurement.timing->median / results[order.front()].measurement.timing->median));
        for (double& deviation : deviations) {
            deviation -= sum / static_cast<double>(order.size());
            sumOfSquares += deviation * deviation;
        }
    }

    /// Epsilon squared: without the correction, a dimension of many values would seem to explain noise.
    double shareOf(double explained, std::size_t groups) const
    {
        if (sumOfSquares <= 0 || groups < 2)
            return 0;
        const auto freedom = static_cast<double>(order.size() - groups);
        const double byChance =
            freedom > 0 ? static_cast<double>(groups - 1) * (sumOfSquares - explained) / freedom : 0;
        return std::clamp((explained - byChance) / sumOfSquares, 0.0, 1.0);
    }
};

DimensionEffect effectOf(std::size_t dimension, std::span<const Result> results, const LogTimes& logTimes)
{
    struct Group {
        std::size_t measured = 0;
        std::vector<double> times;
        double deviation = 0;
    };
    std::map<std::uint32_t, Group> groups;
    for (const Result& result : results)
        ++groups[result.config[dimension]].measured;
    for (std::size_t i = 0; i < logTimes.order.size(); ++i) {
        const Result& result = results[logTimes.order[i]];
        Group& group = groups[result.config[dimension]];
        group.times.push_back(result.measurement.timing->median);
        group.deviation += logTimes.deviations[i];
    }

    DimensionEffect effect{.dimension = dimension};
    double explained = 0;
    std::size_t timedGroups = 0;
    for (const auto& [position, group] : groups) {
        ValueEffect& value =
            effect.values.emplace_back(ValueEffect{position, group.times.size(), group.measured - group.times.size()});
        if (group.times.empty())
            continue;
        value.best = group.times.front();
        value.lowerQuartile = quantileOf(group.times, 0.25);
        value.median = quantileOf(group.times, 0.5);
        value.upperQuartile = quantileOf(group.times, 0.75);
        explained += group.deviation * group.deviation / static_cast<double>(group.times.size());
        ++timedGroups;
    }
    effect.share = logTimes.shareOf(explained, timedGroups);
    return effect;
}

std::optional<double> perMillisecond(double amount, const Result& result)
{
    const Timing* timing = rankedTiming(result);
    return timing && amount > 0 ? std::optional(amount / timing->median) : std::nullopt;
}

} // namespace

Gain gainOver(const Timing& baseline, const Timing& winner, std::optional<std::size_t> pinned)
{
    return {pinned, baseline, baseline.median / winner.median, areTied(baseline, winner)};
}

std::vector<std::string> caveatsOf(const RunRecord& record, const Measurement& winner)
{
    const RunSetup& setup = record.setup;
    std::vector<std::string> caveats;
    if (!setup.recordedBy.empty())
        caveats.push_back(
            fmt::format("Recorded by {}: these configs were neither timed nor verified here.", setup.recordedBy));
    else if (!winner.verified)
        caveats.push_back(fmt::format(
            "Unverified: {}.", winner.message.empty() ? "no reference checked the winner's outputs" : winner.message));
    if (winner.throttled)
        caveats.emplace_back("The device's clock was throttled while the winner was timed.");
    if (setup.timer == "CUDA events")
        caveats.emplace_back("Timed by CUDA events, not CUPTI, which overstates kernels of a few microseconds.");
    if (record.candidates > record.results.size())
        caveats.push_back(fmt::format("Only {} of {} configs were tried, so a faster one may exist.",
                                      groupDigits(record.results.size()), formatCount(record.candidates)));
    return caveats;
}

Answer answerOf(const RunRecord& record, const std::optional<Config>& pinned)
{
    const Ranking ranking = rankResults(record.results);
    Answer answer{.winner = ranking.winner(), .ties = ranking.ties(), .succeeded = ranking.order.size()};

    std::map<Status, std::size_t> failures;
    for (const Result& result : record.results)
        if (result.measurement.status != Status::Ok)
            ++failures[result.measurement.status];
    answer.failures.assign(failures.begin(), failures.end());

    if (answer.winner) {
        const Measurement& winner = record.results[*answer.winner].measurement;
        answer.withinFivePercent = std::ranges::count_if(ranking.order, [&](std::size_t i) {
            return record.results[i].measurement.timing->median <= 1.05 * winner.timing->median;
        });
        answer.gain = gainOf(record, *winner.timing, pinned);
        answer.caveats = caveatsOf(record, winner);
    }
    return answer;
}

std::vector<DimensionEffect> dimensionEffects(const KernelSpec& spec, std::span<const Result> results)
{
    const LogTimes logTimes(results);
    std::vector<DimensionEffect> effects;
    for (std::size_t dimension = 0; dimension < spec.dimensions.size(); ++dimension)
        if (DimensionEffect effect = effectOf(dimension, results, logTimes); effect.values.size() > 1)
            effects.push_back(std::move(effect));
    std::ranges::stable_sort(effects, std::greater(), &DimensionEffect::share);
    return effects;
}

std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> bestByPair(std::span<const Result> results,
                                                                          std::size_t first, std::size_t second)
{
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> best;
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (!rankedTiming(results[i]))
            continue;
        std::size_t& held = best.try_emplace({results[i].config[first], results[i].config[second]}, i).first->second;
        if (ranksBefore(results[i], results[held]))
            held = i;
    }
    return best;
}

std::size_t Histogram::binOf(double time) const
{
    return std::upper_bound(edges.begin() + 1, edges.end() - 1, time) - (edges.begin() + 1);
}

Histogram histogramOf(std::span<const double> times, std::size_t bins)
{
    std::vector<double> kept;
    std::ranges::copy_if(times, std::back_inserter(kept), [](double time) { return std::isfinite(time) && time > 0; });
    if (kept.empty() || bins == 0)
        return {};

    auto [least, most] = std::ranges::minmax(kept);
    if (least == most) {
        least /= 1.01;
        most *= 1.01;
    }
    Histogram histogram{.counts = std::vector<std::size_t>(bins)};
    for (std::size_t i = 0; i < bins; ++i)
        histogram.edges.push_back(least * std::pow(most / least, static_cast<double>(i) / static_cast<double>(bins)));
    histogram.edges.push_back(most);
    for (const double time : kept)
        ++histogram.counts[histogram.binOf(time)];
    return histogram;
}

std::optional<double> teraflopsPerSecond(const Result& result)
{
    return perMillisecond(result.flops / 1e9, result);
}

std::optional<double> gigabytesPerSecond(const Result& result)
{
    return perMillisecond(result.bytes / 1e6, result);
}

std::optional<double> flopsPerByte(const Result& result)
{
    return result.flops > 0 && result.bytes > 0 ? std::optional(result.flops / result.bytes) : std::nullopt;
}

} // namespace ks
