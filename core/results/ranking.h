#pragma once

#include "core/measure/statistics.h"
#include "core/results/run_record.h"

namespace ks {

/// The timing of a result that may be ranked: it is `ok`, and its time is finite and above zero. Else null.
const Timing* rankedTiming(const Result& result);

/// The order of a ranking, for two results that may be ranked.
bool ranksBefore(const Result& a, const Result& b);

struct Ranking {
    /// Indices of the results that may be ranked, by time, and in canonical order where that is equal.
    std::vector<std::size_t> order;
    /// For each of `order`, 1 plus the number of configs that are clearly faster. Those at 1 tie for the best.
    std::vector<std::size_t> places;

    std::optional<std::size_t> winner() const;
    /// The other results that no config clearly beats, by time.
    std::vector<std::size_t> ties() const;
};

Ranking rankResults(std::span<const Result> results);

} // namespace ks
