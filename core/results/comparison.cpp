#include "core/results/comparison.h"

#include "core/base/text.h"
#include "core/results/config_join.h"
#include "core/results/labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace ks {
namespace {

const Timing* timingIn(const ComparedResult& compared)
{
    return compared.result ? rankedTiming(*compared.result) : nullptr;
}

Change changeOf(const Timing& first, const Timing& later, double tolerance)
{
    const auto [less, more] = std::minmax(first.median, later.median);
    if (areTied(first, later) || more <= less * (1 + tolerance))
        return Change::Tied;
    return later.median < first.median ? Change::Faster : Change::Slower;
}

Change changeOf(const ComparedResult& first, const ComparedResult& later, double tolerance)
{
    if (!later.result)
        return first.result ? Change::OnlyInFirst : Change::InNeither;
    if (!first.result)
        return Change::OnlyInLater;
    if (!timingIn(later))
        return timingIn(first) ? Change::Broke : Change::FailedInBoth;
    return timingIn(first) ? changeOf(*timingIn(first), *timingIn(later), tolerance) : Change::Fixed;
}

std::vector<SetupDifference> differencesOf(std::span<const SharedRun> runs, const ConfigJoin& join)
{
    std::vector<SetupDifference> differences{{.what = "Kernel"}};
    for (const SharedRun& run : runs) {
        differences.front().values.push_back(run->spec->name);
        const auto facts = setupFacts(run->setup);
        differences.resize(1 + facts.size());
        for (std::size_t i = 0; i < facts.size(); ++i) {
            differences[1 + i].what = facts[i].first;
            differences[1 + i].values.push_back(facts[i].second);
        }
    }
    std::erase_if(differences, [](const SetupDifference& difference) {
        return std::ranges::adjacent_find(difference.values, std::not_equal_to()) == difference.values.end();
    });
    std::ranges::move(join.differences(), std::back_inserter(differences));
    return differences;
}

/// In the joint dimensions' canonical order.
std::vector<ComparedConfig> joinedConfigs(std::span<const SharedRun> runs, const ConfigJoin& join)
{
    std::map<Config, ComparedConfig> joined;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        for (const Result& result : runs[run]->results) {
            auto& in = joined[join.jointConfig(run, result.config)].in;
            in.resize(runs.size());
            in[run].result = &result;
        }
    }
    std::vector<ComparedConfig> configs;
    configs.reserve(joined.size());
    for (auto& [key, config] : joined)
        configs.push_back(std::move(config));
    return configs;
}

void rate(ComparedConfig& config, std::span<const Result* const> winners, double tolerance)
{
    const ComparedResult& first = config.in.front();
    config.worstLoss = 1;
    for (std::size_t run = 0; run < config.in.size(); ++run) {
        ComparedResult& compared = config.in[run];
        compared.change = changeOf(first, compared, tolerance);
        if (const Timing* timing = timingIn(compared)) {
            compared.loss = timing->median / winners[run]->measurement.timing->median;
            if (timingIn(first))
                compared.ratio = timing->median / timingIn(first)->median;
        }
        config.worstLoss = config.worstLoss && compared.loss ? std::max(config.worstLoss, compared.loss) : std::nullopt;
    }
}

/// The least worst loss first and, where that is equal, the least product of the losses.
std::pair<double, double> choiceOrder(const ComparedConfig& config)
{
    double product = 1;
    for (const ComparedResult& compared : config.in)
        product *= compared.loss.value_or(1);
    return {config.worstLoss.value_or(HUGE_VAL), product};
}

void noteRegressions(Comparison& comparison, std::size_t run, std::span<const Result* const> winners, double tolerance)
{
    const auto note = [&](const std::string& what) {
        comparison.regressions.push_back(fmt::format("{}: {}.", runLetter(run), what));
    };
    if (const std::size_t slower = comparison.count(run, Change::Slower))
        note(countOf(slower, "config") + " became slower");
    if (const std::size_t broke = comparison.count(run, Change::Broke))
        note(countOf(broke, "config") + " stopped working");

    if (!winners.front())
        return;
    const Timing& before = *winners.front()->measurement.timing;
    if (!winners[run])
        note("no config succeeded");
    else if (const Timing& after = *winners[run]->measurement.timing;
             changeOf(before, after, tolerance) == Change::Slower)
        note(fmt::format("the best time rose from {} to {}", formatMilliseconds(before.median),
                         formatMilliseconds(after.median)));
}

} // namespace

std::string_view nameOf(Change change)
{
    constexpr std::array names{"faster",         "slower",        "tied",          "broke",     "fixed",
                               "failed in both", "only in first", "only in later", "in neither"};
    return names.at(static_cast<std::size_t>(change));
}

std::string runLetter(std::size_t run)
{
    constexpr std::size_t letters = 26;
    return (run < letters ? "" : runLetter(run / letters - 1)) + static_cast<char>('A' + run % letters);
}

bool canRegress(const RunSetup& first, const RunSetup& later)
{
    return first.device == later.device && sizeLabel(first) == sizeLabel(later) && first.timer == later.timer &&
           first.cache == later.cache;
}

std::size_t ComparedConfig::firstRun() const
{
    return std::ranges::find_if(in, &ComparedResult::result) - in.begin();
}

std::string Comparison::textOf(const ComparedConfig& config) const
{
    const std::size_t run = config.firstRun();
    return shortConfigText(*runs[run]->spec, config.in[run].result->config);
}

std::size_t Comparison::count(std::size_t run, Change change) const
{
    return std::ranges::count(configs, change, [run](const ComparedConfig& config) { return config.in[run].change; });
}

std::map<Change, std::size_t> Comparison::changes(std::size_t run) const
{
    std::map<Change, std::size_t> counts;
    for (const ComparedConfig& config : configs)
        ++counts[config.in[run].change];
    counts.erase(Change::InNeither);
    return counts;
}

Comparison compareRuns(std::vector<SharedRun> runs, double tolerance)
{
    if (runs.size() < 2)
        throw Error("a comparison needs at least two runs");
    if (!std::isfinite(tolerance) || tolerance < 0)
        throw Error("the tolerance must not be below zero");

    std::vector<const Result*> winners;
    for (const SharedRun& run : runs) {
        const auto winner = rankResults(run->results).winner();
        winners.push_back(winner ? &run->results[*winner] : nullptr);
    }
    const ConfigJoin join(runs);
    Comparison comparison{.differences = differencesOf(runs, join), .configs = joinedConfigs(runs, join)};
    comparison.runs = std::move(runs);
    std::vector<ComparedConfig>& configs = comparison.configs;
    for (ComparedConfig& config : configs)
        rate(config, winners, tolerance);
    std::ranges::stable_sort(configs, {}, choiceOrder);

    if (!configs.empty() && configs.front().worstLoss)
        comparison.bestSingleChoice = 0;
    for (std::size_t run = 0; run < winners.size(); ++run) {
        const auto found = std::ranges::find(configs, winners[run],
                                             [run](const ComparedConfig& config) { return config.in[run].result; });
        comparison.winners.push_back(winners[run] ? std::optional(found - configs.begin()) : std::nullopt);
        if (run > 0 && canRegress(comparison.runs.front()->setup, comparison.runs[run]->setup))
            noteRegressions(comparison, run, winners, tolerance);
    }
    return comparison;
}

} // namespace ks
