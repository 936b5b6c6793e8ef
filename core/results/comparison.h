#pragma once

#include "core/results/run_record.h"

namespace ks {

/// How a config fares in a later run against the first.
enum class Change { Faster, Slower, Tied, Broke, Fixed, FailedInBoth, OnlyInFirst, OnlyInLater, InNeither };

/// "faster", "slower", "tied", "broke", "fixed", "failed in both", "only in first", "only in later" or "in neither".
std::string_view nameOf(Change change);

/// A config in one of the runs.
struct ComparedResult {
    const Result* result = nullptr; ///< Null where the run lacks the config.
    std::optional<double> loss;     ///< Its time over that of the run's winner.
    std::optional<double> ratio;    ///< Its time over its time in the first run.
    Change change = Change::InNeither;
};

struct ComparedConfig {
    std::vector<ComparedResult> in; ///< One a run.
    /// The largest loss; nothing unless it succeeded in every run.
    std::optional<double> worstLoss;
};

struct SetupDifference {
    std::string what;
    std::vector<std::string> values; ///< One a run.
};

struct Comparison {
    std::vector<SharedRun> runs;
    std::vector<SetupDifference> differences;
    /// Joined by the dimensions' names and values. By worst loss, then those that have none.
    std::vector<ComparedConfig> configs;
    /// For each run, where its winner is in `configs`.
    std::vector<std::optional<std::size_t>> winners;
    /// The config with the least worst loss.
    std::optional<std::size_t> bestSingleChoice;
    /// A sentence for each way in which a later run on the first one's device and problem size is worse.
    std::vector<std::string> regressions;

    /// "tm=64 tn=32", as the first run that has the config names it.
    std::string textOf(const ComparedConfig& config) const;
    std::size_t count(std::size_t run, Change change) const;
};

constexpr double defaultTolerance = 0.02;

/// Compares two or more runs, which must not change while the comparison lives.
/// Times tie where their intervals overlap or they differ by no more than `tolerance`, a fraction.
Comparison compareRuns(std::vector<SharedRun> runs, double tolerance = defaultTolerance);

} // namespace ks
