#include "app/cli/command.h"
#include "app/cli/interruption.h"
#include "app/cli/run_printer.h"
#include "app/cli/run_report.h"
#include "app/cli/spec_options.h"
#include "core/results/ranking.h"
#include "core/run/link/device_address.h"
#include "core/workspace/profiler_run.h"

#include <algorithm>
#include <cmath>
#include <iostream>

namespace ks::cli {
namespace {

class RunCommand : public Command {
public:
    explicit RunCommand(Options& options) : m_spec(options)
    {
        options.add("--device", m_options.devices,
                    "cuda:N, opencl:N, cuda (every GPU), ssh:HOST or slurm:OPTIONS (repeatable)");
        options.choice("--strategy", m_strategy, {"all", "random", "guided"}, "The order in which configs are chosen");
        options.add("--budget", m_budgets, "Stop after so many configs (200) or so much time (30m); may be both");
        options.add("--seed", m_seed, "Seeds the random and guided strategies (default 0)");
        options.add("--timeout", m_timeout, "Seconds for a config's compile and for its launches, each (default 60)");
        options.add("--store", m_store, "The results' file, in place of the one in your data folder");
        options.flag("--fresh", m_fresh, "Measure again what the store already has");
        options.flag("--retry", m_retry, "Measure again the configs that timed out, were throttled or were refused");
        options.flag("--warm", m_options.warmCache, "Leave the cache warm between launches");
        options.flag("--event-timer", m_options.eventTimer, "Time with CUDA events although CUPTI is there");
        options.flag("--no-finals", m_noFinals, "Do not time the finalists again");
        options.flag("--no-sizes", m_noSizes, "Run at the spec's constants, not at each of its [[sizes]]");
        options.add("--top", m_top, "Rows of the ranking to print (default 10)");
        options.flag("--json", m_json, "Print an object a line as each config ends");
    }

    ExitStatus run() override
    {
        RunOptions options = runOptions();
        const auto document = m_spec.open();
        options.sweepSizes = !m_noSizes && wantsSizesSwept(*document);

        RunPrinter printer(m_json);
        {
            const Interruption interruption;
            const auto choose = [this](const Document& size, const Progress&) { return m_spec.rows(size); };
            profileDocument(*document, choose, options, printer, interruption.token());
        }
        printer.clearProgress();

        bool hasWinner = false;
        std::ostream& out = m_json ? std::cerr : std::cout;
        for (const SharedRun& record : printer.records()) {
            (record == printer.records().front() ? std::cerr : out) << '\n';
            printRunReport(out, *record, m_top.value_or(defaultReportRows));
            hasWinner |= std::ranges::any_of(record->results, rankedTiming);
        }
        if (Interruption::exitStatus() == 0)
            return hasWinner ? ExitStatus::Done : ExitStatus::AnswerIsNo;
        std::cerr << (document->recording ? "Stopped.\n" : "Stopped. What had ended is stored; run again to resume.\n");
        return static_cast<ExitStatus>(Interruption::exitStatus());
    }

private:
    RunOptions runOptions() const
    {
        RunOptions options = m_options;
        std::ranges::for_each(options.devices, parseDeviceAddress);
        options.strategy = m_strategy == "all"      ? StrategyKind::All
                           : m_strategy == "random" ? StrategyKind::Random
                                                    : StrategyKind::Guided;
        for (const std::string& budget : m_budgets)
            options.setBudget(budget);
        options.seed = m_seed.value_or(options.seed);
        options.timeout = Seconds(m_timeout.value_or(options.timeout.count()));
        if (!std::isfinite(options.timeout.count()) || options.timeout <= Seconds(0))
            throw Error("--timeout takes a number of seconds above 0");
        options.reuse = m_fresh ? Reuse::None : m_retry ? Reuse::RetryDoubtful : Reuse::All;
        options.retimeFinalists = !m_noFinals;
        options.store = m_store;
        return options;
    }

    SpecOptions m_spec;
    RunOptions m_options;
    std::string m_strategy = "all";
    std::vector<std::string> m_budgets;
    std::optional<std::uint64_t> m_seed;
    std::optional<double> m_timeout;
    std::optional<std::uint64_t> m_top;
    std::string m_store;
    bool m_fresh = false;
    bool m_retry = false;
    bool m_noFinals = false;
    bool m_noSizes = false;
    bool m_json = false;
};

const Registration<RunCommand> registration(CommandGroup::Profiling, "run",
                                            "Measure configs and rank them, or replay a recording");

} // namespace
} // namespace ks::cli
