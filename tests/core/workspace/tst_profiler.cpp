#include "core/results/store.h"
#include "core/workspace/profiler.h"
#include "core/workspace/workspace.h"
#include "tests/support/simulation.h"

#include <QSignalSpy>

using namespace ks;
using namespace ks::test;

#define WAIT_FOR(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 120'000)

namespace {

struct Desk {
    Workspace workspace;
    Profiler profiler{workspace};

    explicit Desk(const std::filesystem::path& file)
    {
        profiler.setOptions({.devices = {"slurm:"}, .timeout = Seconds(1e6)});
        workspace.open({.path = file});
        WAIT_FOR(workspace.rows());
    }

    void profile(const Rows& rows)
    {
        profiler.start(rows);
        WAIT_FOR(!profiler.isRunning());
    }

    std::size_t shown() const { return profiler.currentRecord() ? profiler.currentRecord()->results.size() : 0; }

    const Column& timeColumn() const { return *std::ranges::find(workspace.columns(), "time_ms", &Column::name); }
    std::optional<Value> timeOf(const Config& config) const { return timeColumn().value(config); }

    void reload()
    {
        const auto before = workspace.document();
        workspace.reopen(workspace.request());
        WAIT_FOR(workspace.document() != before);
    }
};

} // namespace

class ProfilerTest : public QObject {
    Q_OBJECT

private slots:
    void resultsArriveAndFillTheColumns()
    {
        const Simulation simulation;
        Desk desk(simulation.writeSpec(Simulation::costs(5)));
        const QSignalSpy samples(&desk.profiler, &Profiler::samplesArrived);
        const QSignalSpy results(&desk.profiler, &Profiler::resultChanged);
        QVERIFY(!desk.timeOf({2}));
        QVERIFY(!desk.timeColumn().shownByDefault);
        desk.profile(desk.workspace.rows());
        QVERIFY(desk.timeColumn().shownByDefault);
        QCOMPARE(samples.size(), 5);
        QCOMPARE(results.size(), 5);
        QCOMPARE(desk.profiler.progress().done, Count(5));
        QVERIFY(desk.timeOf({2}) == Value(30.0));
    }

    void runsOnOneSetUpGatherInOneRecord()
    {
        const Simulation simulation;
        Desk desk(simulation.writeSpec(Simulation::costs(5)));
        const auto& spec = desk.workspace.document()->spec;
        desk.profile(explicitRows(spec, {{0}, {1}}));
        desk.profile(explicitRows(spec, {{1}, {4}}));
        QCOMPARE(desk.profiler.records().size(), 1U);
        QCOMPARE(desk.shown(), 3U);

        desk.profiler.start(desk.workspace.rows(), {.devices = {"slurm:"}, .warmCache = true});
        WAIT_FOR(!desk.profiler.isRunning());
        QCOMPARE(desk.profiler.currentRecord()->setup.cache, "warm");
        QVERIFY(desk.timeOf({3}));
        desk.profiler.setCurrentRecord(0);
        QVERIFY(!desk.timeOf({3}));
    }

    void storedResultsShowOnOpeningWithoutAWorker()
    {
        const Simulation simulation;
        {
            Desk first(simulation.writeSpec(Simulation::costs(3)));
            first.profile(first.workspace.rows());
        }
        const auto started = simulation.path("started");
        simulation.setWorkerOptions("--queued-unless-first=" + started.string());
        const Desk desk(simulation.writeSpec("[dims.COST]\nvalues = [5, 30, 20]"));
        WAIT_FOR(desk.shown() == 2);
        QVERIFY(desk.timeOf({1}) == Value(30.0));
        QVERIFY(!std::filesystem::exists(started));
    }

    void anEditInMidRunNeitherLosesNorMislabels()
    {
        const Simulation simulation("--hang-at=40");
        Desk desk(simulation.writeSpec(Simulation::costs(5)));
        desk.profiler.start(desk.workspace.rows());
        WAIT_FOR(desk.shown() == 3);

        simulation.writeSpec("[dims.COST]\nvalues = [40, 30, 10]");
        desk.reload();
        WAIT_FOR(desk.shown() == 2 && desk.timeOf({1}) == Value(30.0));

        simulation.write("k.cu", "__global__ void k(float* out) { *out = 2 * COST; }");
        desk.reload();
        QVERIFY(desk.profiler.isRunning());
        desk.profiler.stop();
        WAIT_FOR(!desk.profiler.isRunning());
        QVERIFY(!desk.timeOf({1}));
        QCOMPARE(Store().load(1).results.size(), 3U);
        QVERIFY(processesOf(simulation).empty());
    }

    void sizesFollowTheFilter()
    {
        const Simulation simulation;
        Desk desk(simulation.writeSpec(Simulation::costs(4) +
                                       "[constants]\nn = 20\n[[sizes]]\nn = 20\n[[sizes]]\nn = 40\n"
                                       "[constraints]\nexprs = ['COST <= n']"));
        desk.workspace.setFilter("COST > 10");
        WAIT_FOR(desk.workspace.rows()->count() == 1);
        desk.profiler.start(desk.workspace.rows(), {.devices = {"slurm:"}, .sweepSizes = true});
        WAIT_FOR(!desk.profiler.isRunning());
        QCOMPARE(desk.profiler.records().size(), 2U);
        QCOMPARE(desk.profiler.records()[0]->results.size(), 1U);
        QCOMPARE(desk.profiler.records()[1]->results.size(), 3U);
    }

    void aRecordingShowsAtOnceAndReplaysBesideItself()
    {
        const ScratchHome home;
        Desk desk(home.write("cache.json", R"({"device_name": "Some GPU", "kernel_name": "k", "tune_params_keys": ["x"],
            "tune_params": {"x": [1, 2]}, "cache": {"1": {"x": 1, "time": 4.5}, "2": {"x": 2, "time": 1.5}}})"));
        QCOMPARE(desk.shown(), 2U);
        for (int replay = 0; replay < 2; ++replay) {
            desk.profiler.start(desk.workspace.rows(), {.configBudget = 1});
            WAIT_FOR(!desk.profiler.isRunning());
            QCOMPARE(desk.profiler.records().size(), 2U);
            QCOMPARE(desk.shown(), 1U);
            QCOMPARE(desk.profiler.currentRecord()->setup.recordedBy, "Kernel Tuner");
        }
    }

    void aFailureIsSignalledAndClosingLeavesNoWorker()
    {
        const Simulation simulation("--hang-at=20");
        {
            Desk desk(simulation.writeSpec(Simulation::costs(2)));
            QString failure;
            connect(&desk.profiler, &Profiler::failed, [&](const Error& error) { failure = error.what(); });
            desk.profiler.start(desk.workspace.rows(), {.devices = {"slurm:--version=0"}});
            WAIT_FOR(failure.contains("version mismatch"));
            desk.profiler.start(desk.workspace.rows());
            WAIT_FOR(desk.shown() == 1);
        }
        QVERIFY(processesOf(simulation).empty());
    }
};

QTEST_GUILESS_MAIN(ProfilerTest)
#include "tst_profiler.moc"
