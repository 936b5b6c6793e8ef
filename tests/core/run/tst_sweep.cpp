#include "core/results/ranking.h"
#include "core/results/store.h"
#include "core/run/stored_results.h"
#include "tests/core/run/run_harness.h"
#include "tests/support/simulation.h"

#include <fmt/core.h>

#include <set>

using namespace ks;
using namespace ks::test;

namespace {

const RunOptions oneDevice{.devices = {"slurm:"}};

RunOptions with(const std::function<void(RunOptions&)>& change)
{
    RunOptions options = oneDevice;
    change(options);
    return options;
}

std::set<Config> configsOf(const Outcome& outcome)
{
    std::set<Config> configs;
    for (const Result& result : outcome.added)
        configs.insert(result.config);
    return configs;
}

std::string hugeSpace()
{
    std::string tables = Simulation::costs(10);
    for (char name = 'A'; name < 'R'; ++name)
        tables += fmt::format("[dims.{}]\nrange = {{ from = 1, to = 10, step = 1 }}\n", name);
    return tables;
}

} // namespace

class SweepTest : public QObject {
    Q_OBJECT

private slots:
    void aResultIsStoredBeforeItIsReported()
    {
        const Simulation simulation;
        Outcome outcome;
        std::size_t found = 0;
        outcome.onResult = [&](const Result& result) { found += Store().find(result.key).has_value(); };
        outcome.measure(rowsOf(simulation.writeSpec(Simulation::costs(12))), oneDevice);
        QCOMPARE(found, 12U);
        QCOMPARE(outcome.progress.done, Count(12));
        QCOMPARE(outcome.progress.total, Count(12));
    }

    void equalCompilerInputCompilesOnceEver()
    {
        const Simulation simulation;
        const auto spec = simulation.writeSpec(Simulation::costs(3) + "[dims.block_x]\nvalues = [32, 64, 128, 256]");
        QCOMPARE(measure(spec, oneDevice).count(Status::Ok), 12U);
        QCOMPARE(measure(spec, with([](auto& options) { options.reuse = Reuse::None; })).reused(), 0U);
        QCOMPARE(simulation.done("compile").size(), 3U);
        QCOMPARE(simulation.done("launch").size(), 24U);
    }

    void identicalBinariesAndLaunchesAreMeasuredOnce()
    {
        const Simulation simulation;
        const Outcome outcome =
            measure(simulation.writeSpec(Simulation::costs(4) + "[dims.UNUSED]\nvalues = [1, 2, 3]"), oneDevice);
        QCOMPARE(simulation.done("launch").size(), 4U);
        QCOMPARE(simulation.done("retime").size(), 0U);
        QCOMPARE(outcome.reused(), 0U);
        QCOMPARE(std::ranges::count(outcome.added, "", &Result::sameAs), 4);
        for (const Result& result : outcome.added)
            QCOMPARE(result.measurement.timing->median, 10.0 * (result.config[0] + 1));
    }

    void warmAndColdNeverShareResults()
    {
        const Simulation simulation;
        const auto spec = simulation.writeSpec(Simulation::costs(3));
        QCOMPARE(measure(spec, oneDevice).records[0]->setup.cache, "cold");
        const Outcome warm = measure(spec, with([](auto& options) { options.warmCache = true; }));
        QCOMPARE(warm.records[0]->setup.cache, "warm");
        QCOMPARE(warm.reused(), 0U);
        QCOMPARE(storedRecords(Store(), rowsOf(spec)).size(), 2U);
    }

    void doubtfulResultsStayUntilRetried()
    {
        const Simulation simulation("--hang-at=20 --throttle-at=30 --crash-at=40");
        const auto spec = simulation.writeSpec(Simulation::costs(5));
        RunOptions options = with([](auto& changed) { changed.timeout = Seconds(2); });
        const Outcome first = measure(spec, options);
        QCOMPARE(first.count(Status::TimedOut), 1U);
        QCOMPARE(first.count(Status::Crashed), 1U);
        QCOMPARE(first.count(Status::Ok), 3U);

        simulation.setWorkerOptions({});
        QCOMPARE(measure(spec, options).reused(), 5U);
        options.reuse = Reuse::RetryDoubtful;
        const Outcome retried = measure(spec, options);
        QCOMPARE(retried.reused(), 3U);
        QCOMPARE(retried.count(Status::Ok), 4U);
    }

    void anotherTimeoutTriesAgain()
    {
        const Simulation simulation("--hang-at=10");
        const auto spec = simulation.writeSpec(Simulation::costs(1));
        QCOMPARE(measure(spec, with([](auto& options) { options.timeout = Seconds(0.5); })).count(Status::TimedOut),
                 1U);
        simulation.setWorkerOptions({});
        QCOMPARE(measure(spec, oneDevice).count(Status::Ok), 1U);
    }

    void aLuckyTimeLosesTheFinalsAndAResumedRunAgrees()
    {
        const Simulation simulation("--lucky-at=100");
        const auto spec = simulation.writeSpec("[dims.COST]\nvalues = [100, 51, 51.2, 58]");
        for (const std::size_t reused : {0U, 4U}) {
            const Outcome outcome = measure(spec, oneDevice);
            QCOMPARE(outcome.added.size(), 4U);
            QCOMPARE(outcome.reused(), reused);
            QCOMPARE(outcome.added[0].measurement.timing->median, 50.0);
            const Ranking ranking = rankResults(outcome.records[0]->results);
            QCOMPARE(ranking.order, (std::vector<std::size_t>{1, 2, 3, 0}));
            QCOMPARE(ranking.ties(), std::vector<std::size_t>{2});
            QCOMPARE(simulation.done("retime").size(), 3U);
        }
    }

    void theReferenceIsTimedOnce()
    {
        const Simulation simulation;
        const auto spec = simulation.writeSpec(Simulation::costs(3) + "[reference]\nentry = 'k'");
        for (int run = 0; run < 2; ++run)
            QCOMPARE(measure(spec, oneDevice).records[0]->referenceTiming->median, 1000.0);
        QCOMPARE(simulation.done("reference").size(), 1U);
        QVERIFY(Store().load(2).referenceTiming);
    }

    void aConfigWithoutAJobCostsOneRow()
    {
        const Simulation simulation;
        const auto spec = simulation.writeSpec(Simulation::costs(3) + "[bench]\ngrid_x = 'abs(100 / (COST - 10))'");
        const Outcome outcome = measure(spec, oneDevice);
        QCOMPARE(outcome.count(Status::Ok), 2U);
        QCOMPARE(outcome.added[0].measurement.status, Status::Refused);
        VERIFY_CONTAINS(outcome.added[0].measurement.message.c_str(), "kernel.toml:8");
    }

    void aSpecWithoutAnyJobIsAnError()
    {
        const Simulation simulation;
        const auto spec = simulation.writeSpec(hugeSpace() + "[bench]\ngrid_x = 'A - A'");
        VERIFY_CONTAINS(errorOf([&] { measure(spec, oneDevice); }), "grid_x");
        QVERIFY(Store().runs().empty());
    }

    void aBudgetHoldsInAQuintillionRows()
    {
        const Simulation simulation;
        const auto spec = simulation.writeSpec(hugeSpace());
        for (const StrategyKind strategy : {StrategyKind::All, StrategyKind::Random, StrategyKind::Guided}) {
            const RunOptions options = with([&](auto& changed) {
                changed.strategy = strategy;
                changed.reuse = Reuse::None;
                changed.setBudget("15");
            });
            QCOMPARE(configsOf(measure(spec, options)).size(), 15U);
        }
    }

    void aSeedRepeatsItsChoices()
    {
        const Simulation simulation;
        const auto spec = simulation.writeSpec(hugeSpace());
        RunOptions options = with([](auto& changed) { changed.strategy = StrategyKind::Random; });
        options.setBudget("10");
        const Outcome first = measure(spec, options);
        const Outcome again = measure(spec, options);
        QCOMPARE(configsOf(again), configsOf(first));
        QCOMPARE(again.reused(), 10U);
        options.seed = 1;
        QCOMPARE(measure(spec, options).reused(), 0U);
    }

    void aTimeBudgetEndsAnEndlessSweep()
    {
        const Simulation simulation("--launch-ms=20");
        const Outcome outcome =
            measure(simulation.writeSpec(hugeSpace()), with([](auto& options) { options.setBudget("1.5s"); }));
        QVERIFY(!outcome.added.empty());
        QCOMPARE(outcome.added.size(), simulation.done("launch").size());
        QCOMPARE(outcome.progress.done, outcome.progress.total);
    }

    void aGuidedSearchStartsFromWhatIsStored()
    {
        const Simulation simulation;
        const auto spec = simulation.writeSpec(Simulation::costs(50));
        measure(spec, with([](auto& options) { options.setBudget("7"); }));
        const Outcome guided = measure(spec, with([](auto& options) {
                                           options.strategy = StrategyKind::Guided;
                                           options.setBudget("5");
                                       }));
        QCOMPARE(guided.reused(), 7U);
        QCOMPARE(configsOf(guided).size(), 12U);
    }

    void eachSizeHasItsOwnRanking()
    {
        const Simulation simulation;
        const auto spec = simulation.writeSpec(Simulation::costs(4) + "[constants]\nsize = 1\n"
                                                                      "[constraints]\nexprs = ['COST <= size']\n"
                                                                      "[bench]\ngrid_x = 'size'");
        std::vector<Rows> sizes;
        for (const std::int64_t size : {20, 40})
            sizes.push_back(rowsOf(spec, std::vector<NamedValue>{{"size", size}}));
        Outcome outcome;
        measureRows(sizes, oneDevice, outcome);
        QCOMPARE(outcome.records.size(), 2U);
        QCOMPARE(outcome.records[0]->results.size(), 2U);
        QCOMPARE(outcome.records[1]->results.size(), 4U);
        QCOMPARE(outcome.records[1]->setup.constants, sizes[1]->spec()->constants);
        QCOMPARE(simulation.done("compile").size(), 4U);
    }

    void anEditInMidRunChangesNothing()
    {
        const Simulation simulation;
        const auto spec = simulation.writeSpec(Simulation::costs(30));
        Outcome outcome;
        outcome.onResult = [&](const Result&) { simulation.write("k.cu", "__global__ void k(float*) { COST; }"); };
        outcome.measure(rowsOf(spec), oneDevice);
        QVERIFY(storedRecords(Store(), rowsOf(spec)).empty());
        QCOMPARE(measure(simulation.writeSpec(Simulation::costs(30)), oneDevice).reused(), 30U);
    }

    void aReplayIsLabelledAndNotStored()
    {
        const Simulation simulation;
        const Rows rows = rowsOf(simulation.writeSpec(Simulation::costs(9)));
        RunRecord recording{.setup = {.device = "Some GPU"}, .spec = rows->spec()};
        for (std::uint32_t row = 0; row < 9; ++row)
            recording.results.push_back({.config = {row}, .measurement = {.timing = Timing{row + 1.0, 0, 10}}});
        Outcome outcome;
        replayRows(recording, rows, {.strategy = StrategyKind::Random, .configBudget = 4}, outcome);
        QCOMPARE(configsOf(outcome).size(), 4U);
        for (const Result& result : outcome.added)
            QCOMPARE(result.measurement.timing->median, result.config[0] + 1.0);
        QCOMPARE(outcome.records[0]->setup.device, "Some GPU");
        QCOMPARE(outcome.records[0]->setup.recordedBy, "Kernelscope");
        QVERIFY(!std::filesystem::exists(simulation.path("data")));
    }

    void budgetsAreRead()
    {
        RunOptions options;
        options.setBudget("200");
        options.setBudget("1.5h");
        QCOMPARE(options.configBudget, 200U);
        QCOMPARE(options.timeBudget->count(), 5400.0);
        for (const char* text : {"", "0", "0s", "-3", "2.5", "1,5h", "10 parsecs", "99999999999999999999"})
            VERIFY_CONTAINS(errorOf([&] { options.setBudget(text); }), "a budget is");
    }
};

QTEST_GUILESS_MAIN(SweepTest)
#include "tst_sweep.moc"
