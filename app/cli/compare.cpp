#include "app/cli/command.h"
#include "app/cli/run_report.h"
#include "app/cli/store_options.h"
#include "app/cli/text_table.h"
#include "core/base/text.h"
#include "core/results/comparison.h"
#include "core/results/labels.h"
#include "core/results/summary_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iostream>

namespace ks::cli {
namespace {

/// "A", "B" and so on after `first`.
TextTable tableByRun(const Comparison& comparison, const std::string& first, const std::string& last = {})
{
    std::vector<std::string> headings{first};
    for (std::size_t run = 0; run < comparison.runs.size(); ++run)
        headings.push_back(runLetter(run));
    headings.push_back(last);
    return TextTable(std::move(headings));
}

std::vector<std::string> cellsByRun(std::string first, const ComparedConfig& config, const auto& cellOf)
{
    std::vector<std::string> cells{std::move(first)};
    for (const ComparedResult& compared : config.in) {
        if (compared.loss)
            cells.push_back(cellOf(compared, formatMilliseconds(compared.result->measurement.timing->median)));
        else
            cells.emplace_back(compared.result ? nameOf(compared.result->measurement.status) : "not measured");
    }
    return cells;
}

void printSetups(const Comparison& comparison)
{
    for (std::size_t i = 0; const SharedRun& run : comparison.runs)
        std::cout << printable(fmt::format("{}: {}{}; {}", runLetter(i++),
                                           run->id ? fmt::format("run {}, ", run->id) : "",
                                           runTitle(run->spec->name, run->setup), methodLabel(run->setup)))
                  << '\n';
    std::cout << '\n';
    if (comparison.differences.empty()) {
        std::cout << "The set-ups are the same.\n";
        return;
    }
    TextTable table = tableByRun(comparison, "What differs");
    for (const auto& [what, values] : comparison.differences) {
        std::vector<std::string> cells{what};
        for (const std::string& value : values)
            cells.push_back(value.empty() ? "-" : value);
        table.add(std::move(cells));
    }
    table.print(std::cout);
}

/// How much a config calls for attention: one that broke, then by how far its time moved. One-sided ones come last.
double movementOf(const ComparedConfig& config)
{
    double movement = 0;
    for (const ComparedResult& compared : config.in) {
        const bool moved = compared.change == Change::Slower || compared.change == Change::Faster;
        if (compared.change == Change::Broke)
            return HUGE_VAL;
        if (moved)
            movement = std::max({movement, *compared.ratio, 1 / *compared.ratio});
        else if (&compared != config.in.data() && compared.result && config.in.front().result)
            movement = std::max(movement, 1.0);
    }
    return movement;
}

void printChanges(const Comparison& comparison, std::size_t top)
{
    std::cout << '\n';
    for (std::size_t run = 1; run < comparison.runs.size(); ++run) {
        std::vector<std::string> counts;
        for (const auto& [change, count] : comparison.changes(run)) {
            const bool isOneSided = change == Change::OnlyInFirst || change == Change::OnlyInLater;
            counts.push_back(fmt::format("{} {}", groupDigits(count),
                                         isOneSided ? "only in " + runLetter(change == Change::OnlyInFirst ? 0 : run)
                                                    : std::string(nameOf(change))));
        }
        fmt::print("{} against A: {}\n", runLetter(run),
                   counts.empty() ? "no configs" : fmt::to_string(fmt::join(counts, ", ")));
    }

    std::vector<const ComparedConfig*> configs(comparison.configs.size());
    std::ranges::transform(comparison.configs, configs.begin(), [](const ComparedConfig& config) { return &config; });
    std::ranges::stable_sort(configs, std::greater(), [](const ComparedConfig* config) { return movementOf(*config); });
    TextTable table = tableByRun(comparison, "Config, by change");
    for (const ComparedConfig* config : std::span(configs).first(std::min(top, configs.size())))
        table.add(cellsByRun(
            comparison.textOf(*config), *config, [config](const ComparedResult& compared, const std::string& time) {
                if (&compared == config->in.data() || !compared.ratio)
                    return time;
                if (compared.change == Change::Tied)
                    return time + " tied";
                return fmt::format("{} {:.2f}× {}", time, std::max(*compared.ratio, 1 / *compared.ratio),
                                   nameOf(compared.change));
            }));
    std::cout << (top > 0 ? "\n" : "");
    table.print(std::cout);
    printRemainder(std::cout, configs.size(), top);
}

void printChoices(const Comparison& comparison)
{
    TextTable table = tableByRun(comparison, "Time, and over the best", "Config");
    const auto add = [&](const std::string& title, std::optional<std::size_t> index) {
        if (!index)
            return;
        const ComparedConfig& config = comparison.configs[*index];
        auto cells = cellsByRun(title, config, [](const ComparedResult& compared, const std::string& time) {
            return fmt::format("{} {:.2f}×", time, *compared.loss);
        });
        cells.push_back(comparison.textOf(config));
        table.add(std::move(cells));
    };
    for (std::size_t run = 0; run < comparison.runs.size(); ++run)
        add("Winner of " + runLetter(run), comparison.winners[run]);
    add("Best single choice", comparison.bestSingleChoice);

    std::cout << '\n';
    table.print(std::cout);
    std::cout << '\n';
    if (const auto best = comparison.bestSingleChoice)
        fmt::print("Best single choice: {}, at worst {:.2f}× the best time.\n",
                   comparison.textOf(comparison.configs[*best]), *comparison.configs[*best].worstLoss);
    else
        std::cout << "No config succeeded in every run, so there is no best single choice.\n";
}

void printRegressions(const Comparison& comparison)
{
    bool checkedAny = false;
    for (std::size_t run = 1; run < comparison.runs.size(); ++run) {
        if (canRegress(comparison.runs.front()->setup, comparison.runs[run]->setup))
            checkedAny = true;
        else
            fmt::print("{} is not checked for regressions: its device, problem size, timer or cache is not A's.\n",
                       runLetter(run));
    }
    for (const std::string& regression : comparison.regressions)
        fmt::print("Regression in {}\n", regression);
    if (checkedAny && comparison.regressions.empty())
        std::cout << "No regression.\n";
}

class CompareCommand : public Command {
public:
    explicit CompareCommand(Options& options) : m_store(options)
    {
        options.add("RUN", m_runs, fmt::format("{}; two or more, the baseline first", StoreOptions::runHelp));
        options.flag("--check", m_check, "For CI: exit 2 unless every later run can be checked for regressions");
        options.add("--tolerance", m_tolerancePercent, "Times that differ by no more than this many percent tie (2)");
        options.add("--top", m_top, "How many configs to list (10)");
        options.flag("--json", m_json, "Print one object, with every config");
        options.footer("Exits with 1 if a later run on the first one's device and problem size is worse than it.");
    }

    ExitStatus run() override
    {
        const Comparison comparison =
            compareRuns(m_store.load(m_runs), m_tolerancePercent ? *m_tolerancePercent / 100 : defaultTolerance);
        if (m_json) {
            writeComparisonJson(std::cout, comparison);
        } else {
            printSetups(comparison);
            printChanges(comparison, m_top.value_or(defaultReportRows));
            printChoices(comparison);
            printRegressions(comparison);
        }
        const auto isChecked = [&](const SharedRun& run) {
            return canRegress(comparison.runs.front()->setup, run->setup);
        };
        if (m_check && !std::ranges::all_of(comparison.runs, isChecked))
            throw Error("--check needs runs with the first one's device, problem size, timer and cache mode");
        return comparison.regressions.empty() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

private:
    StoreOptions m_store;
    std::vector<std::string> m_runs;
    std::optional<double> m_tolerancePercent;
    std::optional<std::uint64_t> m_top;
    bool m_json = false;
    bool m_check = false;
};

const Registration<CompareCommand> registration(CommandGroup::Results, "compare",
                                                "Compare runs across devices, problem sizes or versions of the source");

} // namespace
} // namespace ks::cli
