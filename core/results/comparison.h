#pragma once

#include "core/results/run_record.h"

#include <map>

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

    /// The first run that has it.
    std::size_t firstRun() const;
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
    /// A sentence for each way in which a later run is worse than the first, where canRegress() holds.
    std::vector<std::string> regressions;

    /// The config's short text in the first run that has it.
    std::string textOf(const ComparedConfig& config) const;
    std::size_t count(std::size_t run, Change change) const;
    /// The changes that occur between the first run and this one, with their counts.
    std::map<Change, std::size_t> changes(std::size_t run) const;
};

/// What a comparison calls its runs: "A", "B" and so on.
std::string runLetter(std::size_t run);

/// Whether device, problem size, timer and cache are the same. Where they are not, a longer time is no fault.
bool canRegress(const RunSetup& first, const RunSetup& later);

constexpr double defaultTolerance = 0.02;

/// Compares two or more runs, which must not change while the comparison lives.
/// Times tie where their intervals overlap or they differ by no more than `tolerance`, a fraction.
Comparison compareRuns(std::vector<SharedRun> runs, double tolerance = defaultTolerance);

} // namespace ks
