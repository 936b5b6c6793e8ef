#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/results/store.h"
#include "tests/support/run_lines.h"
#include "tests/support/simulation.h"

#include <QRegularExpression>

#include <csignal>
#include <random>
#include <set>
#include <thread>

using namespace ks;
using namespace ks::test;

// The command itself, on simulated devices. tst_pitfalls.cpp runs real kernels.
class RunTest : public QObject {
    Q_OBJECT

private slots:
    void endsWithARankingThatShowsTiesAndMethod()
    {
        const Simulation simulation;
        const auto spec = simulation.writeSpec("[dims.COST]\nvalues = [58.0, 50.2, 50.0]\n[reference]\nentry = 'k'");
        const ProgramResult result = kscope({"run", spec, "--device", "slurm:"});
        QCOMPARE(result.exitCode, 0);
        QVERIFY2(result.out.contains(QRegularExpression("=1 .*COST=50.0\n +=1 .*COST=50.2\n +3 .*COST=58.0\n")),
                 qPrintable(result.out));
        for (const char* part : {"Winner: COST=50.0", " verified", "timed by a simulation, cold cache", "reference"})
            VERIFY_CONTAINS(result.out, part);
        VERIFY_CONTAINS(kscope({"run", spec, "--device", "slurm:", "--warm"}).out, "warm cache");
    }

    void jsonHasALineForEachConfig()
    {
        const Simulation simulation("--crash-at=20 --throttle-at=30");
        const auto spec = simulation.writeSpec(Simulation::costs(3));
        const RunLines lines(kscope({"run", spec, "--device", "slurm:", "--json"}).out);
        QCOMPARE(lines.size(), 3);
        QCOMPARE(lines.with("COST", 10)["id"].toString() + "\tCOST=10\n", kscope({"list", spec, "--limit", "1"}).out);
        QCOMPARE(lines.with("COST", 10)["median_ms"], 10);
        QCOMPARE(lines.with("COST", 10)["verified"], true);
        QCOMPARE(lines.with("COST", 20)["status"], "crashed");
        QVERIFY(lines.with("COST", 20)["median_ms"].isNull());
        VERIFY_CONTAINS(lines.with("COST", 20)["message"].toString(), "the kernel crashed");
        QCOMPARE(lines.with("COST", 30)["throttled"], true);

        const auto reused = [&](const char* option) {
            return RunLines(kscope({"run", spec, "--device", "slurm:", "--json", option}).out).count("reused", true);
        };
        QCOMPARE(reused("--no-sizes"), 3);
        QCOMPARE(reused("--retry"), 2);
        QCOMPARE(reused("--fresh"), 0);
    }

    void aWinnerOfFewSaysSoWhereverItGoes()
    {
        const Simulation simulation;
        const auto spec = simulation.writeSpec(Simulation::costs(5));
        const char* caveat = "Only 2 of 5 configs were tried";
        VERIFY_CONTAINS(kscope({"run", spec, "--device", "slurm:", "--budget", "2"}).out, caveat);
        VERIFY_CONTAINS(kscope({"results", "latest"}).out, caveat);
        VERIFY_CONTAINS(kscope({"ship", "latest"}).out, caveat);
        QVERIFY(!kscope({"run", spec, "--device", "slurm:"}).out.contains("were tried"));
    }

    void listSortsAndFiltersByStoredTimes()
    {
        const Simulation simulation("--crash-at=20");
        const auto spec = simulation.writeSpec(Simulation::costs(4));
        VERIFY_CONTAINS(kscope({"list", spec, "--sort", "time_ms"}).err, "no stored result");
        kscope({"run", spec, "--device", "slurm:", "--budget", "3"});

        const auto costsIn = [&](const char* option, const char* value) {
            return kscope({"list", spec, option, value}).out.remove(QRegularExpression("c1-.*=")).simplified();
        };
        QCOMPARE(costsIn("--sort", "time_ms:desc"), "30 10 20 40");
        QCOMPARE(costsIn("--where", "status == 'crashed'"), "20");
        const ProgramResult table = kscope({"list", spec, "--format", "csv", "--column", "time_ms"});
        VERIFY_CONTAINS(table.out, ",30,30");
        VERIFY_CONTAINS(table.err, "timed by a simulation");

        simulation.writeSpec(Simulation::costs(4) + "[bench]\nbytes = 70_000_000");
        VERIFY_CONTAINS(kscope({"list", spec, "--format", "csv", "--column", "gbps"}).out, ",10,7");
    }

    void noSuccessExitsWithOne()
    {
        const Simulation simulation("--crash-at=10");
        const auto spec = simulation.writeSpec(Simulation::costs(1));
        QCOMPARE(kscope({"run", spec, "--device", "slurm:"}).exitCode, 1);
        const ProgramResult empty = kscope({"run", spec, "--where", "COST < 0"});
        QCOMPARE(empty.exitCode, 1);
        VERIFY_CONTAINS(empty.err, "no config to run");
    }

    void badInputExitsWithTwo()
    {
        const Simulation simulation;
        const auto spec = simulation.writeSpec(Simulation::costs(2));
        const std::vector<std::array<const char*, 3>> cases{{"--budget", "soon", "a budget is"},
                                                            {"--timeout", "0", "--timeout"},
                                                            {"--device", "gpu0", "is no device"},
                                                            {"--device", "opencl:0", "no .cl source"},
                                                            {"--device", "ssh:box#cuda:7", "no such device"}};
        for (const auto& [option, value, message] : cases) {
            const ProgramResult result = kscope({"run", spec, option, value});
            QCOMPARE(result.exitCode, 2);
            VERIFY_CONTAINS(result.err, message);
        }
        VERIFY_CONTAINS(kscope({"run", simulation.writeSpec("[dims.cost]\nvalues = [1, 2]")}).err, "'cost' reaches");
    }

    void sizesAreSweptUnlessOneIsSet()
    {
        const Simulation simulation;
        const auto spec =
            simulation.writeSpec(Simulation::costs(4) + "[constants]\nn = 10\n[[sizes]]\nn = 20\n[[sizes]]\nn = 40\n"
                                                        "[constraints]\nexprs = ['COST <= n']\n[bench]\ngrid_x = 'n'");
        const RunLines swept(kscope({"run", spec, "--device", "slurm:", "--json", "--where", "COST > 10"}).out);
        QCOMPARE(swept.count("constants", QJsonObject{{"n", 20}}), 1);
        QCOMPARE(swept.count("constants", QJsonObject{{"n", 40}}), 3);
        QCOMPARE(RunLines(kscope({"run", spec, "--device", "slurm:", "--json", "--set", "n=30"}).out).size(), 3);
        QCOMPARE(RunLines(kscope({"run", spec, "--device", "slurm:", "--json", "--no-sizes"}).out).size(), 1);
    }

    void aRecordingIsReplayedAsRecorded()
    {
        const ScratchHome home;
        const auto cache = home.write("cache.json", R"({"device_name": "Some GPU", "kernel_name": "k",
            "tune_params_keys": ["x"], "tune_params": {"x": [1, 2, 3]}, "objective": "time",
            "cache": {"1": {"x": 1, "time": 4.5}, "2": {"x": 2, "time": 1.5}, "3": {"x": 3, "time": "RuntimeFailedConfig"}}})");
        const ProgramResult result = kscope({"run", cache, "--json"});
        const RunLines lines(result.out);
        QCOMPARE(lines.count("recorded_by", "Kernel Tuner"), 3);
        QCOMPARE(lines.with("x", 2)["median_ms"], 1.5);
        VERIFY_CONTAINS(result.err, "recorded by Kernel Tuner on Some GPU");
        QCOMPARE(RunLines(kscope({"run", cache, "--json", "--strategy", "guided", "--budget", "2"}).out).size(), 2);
        QVERIFY(!std::filesystem::exists(home.path("data")));
    }

    void anUnreadableStoreIsLeftAlone()
    {
        const Simulation simulation;
        const std::string notes(5000, 'n');
        const auto store = simulation.write("notes.db", notes);
        const ProgramResult result =
            kscope({"run", simulation.writeSpec(Simulation::costs(2)), "--device", "slurm:", "--store", store});
        QCOMPARE(result.exitCode, 2);
        VERIFY_CONTAINS(result.err, "notes.db");
        QCOMPARE(readFile(store, mebibyte), notes);
    }

    void aFullDiskEndsTheRunAndKeepsWhatWasReported()
    {
        const Simulation simulation("--launch-ms=1");
        const ProgramResult result =
            runProgram("sh", {"-c", R"(trap '' XFSZ; ulimit -f 1000; exec "$@")", "sh", programPath("kscope"), "run",
                              simulation.writeSpec(Simulation::costs(5000)), "--device", "slurm:", "--json"});
        QCOMPARE(result.exitCode, 2);
        VERIFY_CONTAINS(result.err, "store");
        QVERIFY(RunLines(result.out).size() > 0);
        QCOMPARE(std::ssize(Store().load(1).results), RunLines(result.out).size());
    }

    void twoProgramsShareAStore()
    {
        const Simulation simulation("--launch-ms=2");
        const auto spec = simulation.writeSpec(Simulation::costs(150));
        BackgroundRun one(spec, {"--device", "slurm:--model=A"});
        BackgroundRun other(spec, {"--device", "slurm:--model=B"});
        QCOMPARE(one.finish().exitCode, 0);
        QCOMPARE(other.finish().exitCode, 0);
        const auto runs = Store().runs();
        QCOMPARE(std::ranges::count(runs, 150U, &RunSummary::results), 2);
    }

    void controlCStopsAHungKernelAndShowsTheRanking()
    {
        const Simulation simulation("--hang-at=30");
        BackgroundRun run(simulation.writeSpec(Simulation::costs(5)), {"--device", "slurm:", "--timeout", "100000"});
        QVERIFY(run.waitForLines(2));
        kill(static_cast<pid_t>(run.process().processId()), SIGINT);
        const ProgramResult result = run.finish();
        QCOMPARE(result.exitCode, 128 + SIGINT);
        VERIFY_CONTAINS(result.err, "Winner: COST=10");
        QVERIFY(processesOf(simulation).empty());
    }

    void aHundredKillsLoseNoReportedResult()
    {
        const Simulation simulation;
        const auto spec =
            simulation.writeSpec(Simulation::costs(2000) + "[constants]\nround = 0\n[bench]\ngrid_x = 'round + 1'");
        std::mt19937 random(7);
        std::map<std::int64_t, RunLines> reported;
        for (int round = 0; round < 100; ++round) {
            BackgroundRun run(spec,
                              {"--device", "slurm:", "--device", "slurm:", "--set", QString("round=%1").arg(round)});
            // The first few die while the store is being made, the others at some point after a result.
            QVERIFY(run.waitForLines(round < 10 ? 0 : 1 + random() % 40));
            std::this_thread::sleep_for(std::chrono::microseconds(random() % (round < 10 ? 60'000 : 2000)));
            run.process().kill();
            reported.emplace(round, RunLines(run.finish().out));
        }
        QTRY_VERIFY_WITH_TIMEOUT(processesOf(simulation).empty(), 60'000);

        const Store store;
        std::set<std::tuple<std::int64_t, std::string, double>> stored;
        for (const RunSummary& summary : store.runs()) {
            const RunRecord record = store.load(summary.id);
            for (const Result& result : record.results)
                stored.emplace(std::get<std::int64_t>(record.setup.constants[0].value),
                               configId(*record.spec, result.config), result.measurement.timing->median);
        }
        QVERIFY(stored.size() >= 90);
        for (const auto& [round, lines] : reported) {
            for (const QJsonObject& line : lines.all())
                QVERIFY(stored.contains({round, line["id"].toString().toStdString(), line["median_ms"].toDouble()}));
        }
    }

    void theDefaultIsTheGpuAndAnUnusableOneStopsTheRun()
    {
        if (!std::filesystem::exists(programPath("kscope-cuda")))
            QSKIP("built without the CUDA Toolkit");
        const ScratchHome home;
        const auto withStandIns = [](const std::string& scenario, std::vector<std::string> arguments) {
            const std::string folder = QCoreApplication::applicationDirPath().toStdString() + "/stand_ins";
            arguments.insert(arguments.begin(),
                             {"LD_LIBRARY_PATH=" + folder, "KSCOPE_STAND_IN=" + scenario, programPath("kscope")});
            return runProgram("env", arguments);
        };
        QVERIFY(withStandIns("", {"devices"}).out.contains(QRegularExpression("cuda:0 .* default\n")));
        VERIFY_CONTAINS(withStandIns("mismatch", {"devices"}).out, "No default: an NVIDIA GPU is present but unusable");

        const std::string example = resourceFolder() / "examples" / "stencil";
        VERIFY_CONTAINS(withStandIns("", {"run", example, "--budget", "1"}).err, "timed by CUPTI");
        VERIFY_CONTAINS(withStandIns("held", {"run", example, "--budget", "1"}).err, "timed by CUDA events");
        const ProgramResult stopped = withStandIns("mismatch", {"run", example});
        QCOMPARE(stopped.exitCode, 2);
        VERIFY_CONTAINS(stopped.err, "present but unusable");
    }

    void devicesListsEachBackEnd()
    {
        const ScratchHome home;
        const ProgramResult result = kscope({"devices"});
        QCOMPARE(result.exitCode, 0);
        for (const char* part : {"opencl:0", "cuda", "efault"})
            VERIFY_CONTAINS(result.out, part);
        QVERIFY(RunLines(kscope({"devices", "--json"}).out).count("back_end", "cuda") > 0);
    }
};

QTEST_GUILESS_MAIN(RunTest)
#include "tst_run.moc"
