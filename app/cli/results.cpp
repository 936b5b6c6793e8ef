#include "app/cli/command.h"
#include "app/cli/run_report.h"
#include "app/cli/store_options.h"
#include "app/cli/text_table.h"
#include "core/base/text.h"
#include "core/results/formats/run_file.h"
#include "core/results/labels.h"
#include "core/results/load_run.h"
#include "core/results/recording.h"
#include "core/results/summary_json.h"
#include "core/space/config_id.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <iterator>
#include <sstream>
#include <utility>

namespace ks::cli {
namespace {

void printRuns(const std::vector<RunSummary>& runs)
{
    TextTable table({">Run", "Started", "Kernel", "Device", "Size", ">Configs", ">Failed", ">Best", "Method"});
    for (const RunSummary& run : runs)
        table.add({std::to_string(run.id), run.started, run.kernel, run.setup.device, sizeLabel(run.setup),
                   groupDigits(run.results), groupDigits(run.failed),
                   run.bestMilliseconds ? formatMilliseconds(*run.bestMilliseconds) : "-",
                   run.setup.recordedBy.empty() ? methodLabel(run.setup) : "recorded by " + run.setup.recordedBy});
    table.print(std::cout);
}

void printEffects(const RunRecord& record)
{
    TextTable table({"Dimension", ">Explains", "Best value", ">Best", ">Median", "Worst value", ">Best", ">Median"});
    for (DimensionEffect& effect : dimensionEffects(*record.spec, record.results)) {
        std::erase_if(effect.values, [](const ValueEffect& value) { return value.succeeded == 0; });
        if (effect.values.size() < 2)
            continue;
        const Dimension& dimension = record.spec->dimensions[effect.dimension];
        const auto [best, worst] = std::ranges::minmax(effect.values, {}, &ValueEffect::best);
        table.add({dimension.name, fmt::format("{:.0f}%", 100 * effect.share), toText(dimension.values[best.value]),
                   formatMilliseconds(best.best), formatMilliseconds(best.median),
                   toText(dimension.values[worst.value]), formatMilliseconds(worst.best),
                   formatMilliseconds(worst.median)});
    }
    std::cout << '\n';
    table.print(std::cout);
}

void printFacts(const RunRecord& record)
{
    TextTable table({"", ""});
    auto facts = setupFacts(record.setup);
    facts.insert(facts.end(), {{"Started", record.started}, {"File", record.spec->file}});
    for (const auto& [heading, text] : facts)
        if (!text.empty())
            table.add({heading, text});
    std::cout << '\n';
    table.print(std::cout);
}

std::string outcomeOf(const Measurement& measurement)
{
    return measurement.timing ? timingLabel(*measurement.timing) : std::string(nameOf(measurement.status));
}

void printResult(const RunRecord& record, const Result& result, std::span<const DatedMeasurement> history)
{
    TextTable table({"", ""});
    const auto add = [&table](std::string heading, const std::string& text) {
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);)
            table.add({std::exchange(heading, ""), line});
    };
    const Measurement& measured = result.measurement;
    add("Config", configText(*record.spec, result.config));
    add("ID", configId(*record.spec, result.config));
    add("Result", outcomeOf(measured) + (measured.timing ? ", " + verificationLabel(record.setup, measured) : ""));
    add("Method", methodLabel(record.setup));
    add("Notes", notesLabel(result));
    add("Cause", measured.message);
    add("Compile", result.compileCommand);
    add("Samples (ms)", fmt::format("{:.6g}", fmt::join(measured.samples, " ")));
    std::string earlier;
    for (const auto& [taken, measurement] : history)
        earlier += fmt::format("{}  {}\n", taken, outcomeOf(measurement));
    add("History", earlier);
    add("Log", measured.log);
    table.print(std::cout);
}

const Result& resultNamed(const RunRecord& record, std::span<const std::string> words)
{
    const Config config = parseConfigOrId(recordedRows(record), words);
    const auto found = std::ranges::find(record.results, config, &Result::config);
    if (found == record.results.end())
        throw Error(fmt::format("the run has no result for {}", configText(*record.spec, config)));
    return *found;
}

class ResultsCommand : public Command {
public:
    explicit ResultsCommand(Options& options) : m_store(options)
    {
        options.add("RUN", m_run,
                    fmt::format("{}; or a kernel.toml or its folder, to list its runs; or nothing, to list all",
                                StoreOptions::runHelp));
        options.add("CONFIG", m_config, "name=value words or an ID: show that config's samples, history and log");
        options.add("--top", m_top, "How many configs (10) or runs (all) to list");
        options.add("--baseline", m_baseline, "'name=value ...' or an ID: give the winner's gain over this config");
        options.flag("--json", m_json, "Print one object a run");
        options.flag("--delete", m_delete, "Delete the run of this number from the store");
    }

    ExitStatus run() override
    {
        if (m_delete)
            return deleteRun();
        if (m_run.empty() || namesSpec(m_run))
            return listRuns();
        const SharedRun record = m_store.load(m_run);
        return m_config.empty() ? showRun(*record) : showResult(*record);
    }

private:
    ExitStatus deleteRun() const
    {
        const auto number = Count::parse(m_run);
        if (!number || *number > INT64_MAX || !m_config.empty())
            throw Error("--delete takes one run's number, and nothing else");
        // Loaded first, so that a mistyped store is not created.
        const SharedRun record = m_store.load(m_run);
        m_store.open(Store::Access::Write).remove(record->id);
        fmt::print(stderr, "Deleted run {}: {}\n", record->id, printable(runTitle(record->spec->name, record->setup)));
        return ExitStatus::Done;
    }

    ExitStatus listRuns() const
    {
        const Store store = m_store.open(Store::Access::Read);
        std::vector<RunSummary> runs = store.runs();
        if (!m_run.empty())
            std::erase_if(runs, [this](const RunSummary& run) { return !isRunOf(run, m_run); });
        if (runs.empty())
            fmt::print(stderr, "{} holds no {}run yet; `kscope run` and `kscope import` add them.\n",
                       store.file().string(), m_run.empty() ? "" : "such ");
        runs.resize(std::min(runs.size(), m_top.value_or(SIZE_MAX)));
        if (m_json)
            writeRunListJson(std::cout, runs);
        else
            printRuns(runs);
        return ExitStatus::Done;
    }

    ExitStatus showRun(const RunRecord& record) const
    {
        const std::optional<Config> pinned = baseline(record);
        const Answer answer = answerOf(record, pinned);
        if (m_json) {
            writeAnswerJson(std::cout, record, answer);
        } else {
            printRunReport(std::cout, record, m_top.value_or(defaultReportRows), pinned);
            printEffects(record);
            printFacts(record);
        }
        return answer.winner ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

    ExitStatus showResult(const RunRecord& record) const
    {
        const Result& result = resultNamed(record, m_config);
        if (m_json)
            std::cout << resultJson(*record.spec, result) << '\n';
        else if (result.key.empty())
            printResult(record, result, {});
        else
            printResult(record, result, m_store.open(Store::Access::Read).history(result.key));
        return ExitStatus::Done;
    }

    std::optional<Config> baseline(const RunRecord& record) const
    {
        if (m_baseline.empty())
            return std::nullopt;
        std::istringstream text(m_baseline);
        const Result& result = resultNamed(record, std::vector(std::istream_iterator<std::string>(text), {}));
        if (!rankedTiming(result))
            throw Error(fmt::format("the baseline has no time: its status is {}", nameOf(result.measurement.status)));
        return result.config;
    }

    StoreOptions m_store;
    std::string m_run;
    std::vector<std::string> m_config;
    std::optional<std::uint64_t> m_top;
    std::string m_baseline;
    bool m_json = false;
    bool m_delete = false;
};

const Registration<ResultsCommand> registration(CommandGroup::Results, "results",
                                                "List the stored runs, or show a run's winner, ranking and effects");

} // namespace
} // namespace ks::cli
