#pragma once

#include "core/results/ranking.h"

#include <map>

namespace ks {

/// The winner against the timed reference kernel or a pinned config.
struct Gain {
    std::optional<std::size_t> pinned; ///< The baseline's result; nothing for the reference kernel.
    Timing baseline;
    double speedup = 1; ///< The baseline's time over the winner's.
    bool isTie = false;
};

Gain gainOver(const Timing& baseline, const Timing& winner, std::optional<std::size_t> pinned = {});

/// What a run found. Numbers are indices into its results.
struct Answer {
    std::optional<std::size_t> winner;
    std::vector<std::size_t> ties;
    std::optional<Gain> gain;
    std::size_t succeeded = 0;
    std::size_t withinFivePercent = 0; ///< The winner included.
    std::vector<std::pair<Status, std::size_t>> failures;
    std::vector<std::string> caveats;
};

/// Sentences on why a winner deserves doubt: unverified, throttled, recorded, timed by CUDA events, or the best of few.
std::vector<std::string> caveatsOf(const RunRecord& record, const Measurement& winner);

/// `pinned` is a config of the record's spec. Where it has no time, the reference kernel is the baseline.
Answer answerOf(const RunRecord& record, const std::optional<Config>& pinned = {});

struct ValueEffect {
    std::uint32_t value = 0; ///< Its position in the dimension.
    std::size_t succeeded = 0;
    std::size_t failed = 0;
    /// Milliseconds, over the configs that have this value; 0 where none succeeded.
    double best = 0;
    double lowerQuartile = 0;
    double median = 0;
    double upperQuartile = 0;
};

struct DimensionEffect {
    std::size_t dimension = 0;
    /// The part of the variance of log time, from 0 to 1, that this dimension explains alone, less what chance would.
    double share = 0;
    std::vector<ValueEffect> values; ///< Those that were measured, as declared.
};

/// The dimensions that were measured at several values, the largest share first.
std::vector<DimensionEffect> dimensionEffects(const KernelSpec& spec, std::span<const Result> results);

/// The best-ranked result for each pair of value positions of two dimensions that has one.
std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> bestByPair(std::span<const Result> results,
                                                                          std::size_t first, std::size_t second);

/// Counts of times in bins of equal ratio.
struct Histogram {
    std::vector<double> edges; ///< One more than there are bins.
    std::vector<std::size_t> counts;

    /// A time outside the edges goes to the nearest bin.
    std::size_t binOf(double time) const;
};

/// Times that are not above zero are left out. With none left there are no bins.
Histogram histogramOf(std::span<const double> times, std::size_t bins);

/// Nothing where the result has no time, or the spec gives no flops or bytes.
std::optional<double> teraflopsPerSecond(const Result& result);
std::optional<double> gigabytesPerSecond(const Result& result);
std::optional<double> flopsPerByte(const Result& result);

} // namespace ks
