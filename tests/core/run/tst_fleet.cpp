#include "core/base/installation.h"
#include "core/results/store.h"
#include "core/run/compile/compile_cache.h"
#include "core/run/compile/compile_service.h"
#include "core/run/devices.h"
#include "tests/core/run/run_harness.h"
#include "tests/support/simulation.h"

#include <set>

using namespace ks;
using namespace ks::test;
namespace fs = std::filesystem;

namespace {

std::size_t workersThatLaunched(const Simulation& simulation)
{
    std::set<int> processes;
    for (const Simulation::Work& work : simulation.done("launch"))
        processes.insert(work.process);
    return processes.size();
}

bool overlap(std::span<const Simulation::Work> some, std::span<const Simulation::Work> others)
{
    return std::ranges::any_of(some, [&](const Simulation::Work& a) {
        return std::ranges::any_of(others, [&](const Simulation::Work& b) {
            return a.process != b.process && a.began < b.ended && b.began < a.ended;
        });
    });
}

CompileRequest cudaRequest(const std::string& body)
{
    return {.unit = {.files = {{"k.cu", Blob("__global__ void k(int* p) { " + body + " }"), {}}}, .entries = {"k"}},
            .capability = 80};
}

} // namespace

class FleetTest : public QObject {
    Q_OBJECT

private slots:
    void addressesReadBack()
    {
        for (const char* text : {"", "cuda", "opencl:1", "ssh:ada@gpu-3.example:2222", "ssh:box#cuda:1",
                                 "slurm:-p gpu --gres=gpu:a100:1", "slurm:--comment=\"a b\"#opencl:0"})
            QCOMPARE(parseDeviceAddress(text).text(), text);
        for (const char* text : {"gpu", "cuda:", "cuda:-1", "ssh:", "ssh:-oProxyCommand=x", "ssh:a b", "ssh:a;b",
                                 "ssh:box#gpu", "slurm:hostname", "cuda:0\n"})
            QVERIFY2(!errorOf([&] { parseDeviceAddress(text); }).isEmpty(), text);
    }

    void slurmOptionsReachNoShell()
    {
        const auto words = workerCommand(parseDeviceAddress("slurm:-J \"$(a) b\" --mem=1G;c#cuda"));
        QCOMPARE(std::vector(words.begin() + 2, words.begin() + 5),
                 (std::vector<std::string>{"-J", "$(a) b", "--mem=1G;c"}));
    }

    void devicesOfOneModelShareTheWork()
    {
        const Simulation simulation("--launch-ms=50");
        const Outcome outcome =
            measure(simulation.writeSpec(Simulation::costs(80)), {.devices = std::vector<std::string>(4, "slurm:")});
        QCOMPARE(outcome.records.size(), 1U);
        QCOMPARE(outcome.count(Status::Ok), 80U);
        QCOMPARE(simulation.done("launch").size(), 80U);
        QCOMPARE(workersThatLaunched(simulation), 4U);
    }

    void aDeviceNamedTwiceHasOneWorker()
    {
        const Simulation simulation("--gpus=3 --launch-ms=50");
        measure(simulation.writeSpec(Simulation::costs(60)),
                {.devices = {"ssh:box#cuda", "ssh:box#cuda:1", "ssh:box"}});
        QCOMPARE(workersThatLaunched(simulation), 3U);
    }

    void eachModelHasItsOwnRanking()
    {
        const Simulation simulation;
        const Outcome outcome = measure(simulation.writeSpec(Simulation::costs(6)),
                                        {.devices = {"slurm:--model=A", "slurm:--model=B", "slurm:--model=A"}});
        QCOMPARE(outcome.records.size(), 2U);
        QVERIFY(outcome.records[0]->setup.device != outcome.records[1]->setup.device);
        for (const SharedRun& record : outcome.records)
            QCOMPARE(Store().load(record->id).results.size(), 6U);
        QCOMPARE(outcome.reused(), 0U);
    }

    void jobsStillInTheQueueDoNotHoldUpTheEnd()
    {
        const Simulation simulation;
        simulation.setWorkerOptions("--queued-unless-first=" + simulation.path("first").string());
        const auto spec = simulation.writeSpec(Simulation::costs(6));
        QCOMPARE(measure(spec, {.devices = {"slurm:", "slurm:", "slurm:"}}).count(Status::Ok), 6U);
        QVERIFY(processesOf(simulation).empty());
    }

    void aLostWorkersConfigIsTriedAgain()
    {
        const Simulation simulation;
        simulation.setWorkerOptions("--lost-at=30 --lost-once=" + simulation.path("lost").string());
        const Outcome outcome = measure(simulation.writeSpec(Simulation::costs(6)), {.devices = {"slurm:"}});
        QCOMPARE(outcome.count(Status::Ok), 6U);
        VERIFY_CONTAINS(outcome.warnings, "lost the worker");
    }

    void aConfigThatLosesEveryWorkerIsNotBlamed()
    {
        const Simulation simulation("--lost-at=30");
        const Outcome outcome = measure(simulation.writeSpec(Simulation::costs(6)), {.devices = {"slurm:"}});
        QCOMPARE(outcome.added.size(), 5U);
        QCOMPARE(outcome.count(Status::Ok), 5U);
        VERIFY_CONTAINS(outcome.warnings, "COST=30 stays unmeasured");
    }

    void losingTheLastDeviceKeepsWhatWasDone()
    {
        const Simulation simulation;
        simulation.setWorkerOptions("--lost-at=30 --unreachable-after-loss --lost-once=" +
                                    simulation.path("lost").string());
        const auto spec = simulation.writeSpec(Simulation::costs(6));
        VERIFY_CONTAINS(errorOf([&] { measure(spec, {.devices = {"slurm:"}}); }), "no worker is left on Simulated");
        simulation.setWorkerOptions({});
        QCOMPARE(measure(spec, {.devices = {"slurm:"}}).reused(), 2U);
    }

    void aVersionMismatchSaysSo()
    {
        const Simulation simulation;
        const auto spec = simulation.writeSpec(Simulation::costs(2));
        VERIFY_CONTAINS(errorOf([&] { measure(spec, {.devices = {"slurm:--version=0.0.1"}}); }),
                        "version mismatch: the worker is Kernelscope 0.0.1");
        const Outcome outcome = measure(spec, {.devices = {"slurm:--version=0.0.1", "slurm:"}});
        QCOMPARE(outcome.count(Status::Ok), 2U);
        VERIFY_CONTAINS(outcome.warnings, "version mismatch");
    }

    void compilersRunBesideAGpuButNeverBesideACpuDevice()
    {
        for (const bool isCpu : {false, true}) {
            const Simulation simulation(std::string("--compile-ms=60 --launch-ms=20 ") + (isCpu ? "--cpu" : ""));
            measure(simulation.writeSpec(Simulation::costs(40)), {.devices = {"ssh:box"}});
            QVERIFY(overlap(simulation.done("compile"), simulation.done("compile")));
            QCOMPARE(overlap(simulation.done("compile"), simulation.done("launch")), !isCpu);
        }
    }

    void stopEndsAHungWorker()
    {
        const Simulation simulation("--hang-at=30");
        Outcome outcome;
        outcome.onResult = [&](const Result&) {
            if (outcome.added.size() == 2)
                outcome.stop.request_stop();
        };
        outcome.measure(rowsOf(simulation.writeSpec(Simulation::costs(6))),
                        {.devices = {"slurm:"}, .timeout = Seconds(1e9)});
        QCOMPARE(Store().load(1).results.size(), 2U);
        QVERIFY(processesOf(simulation).empty());
    }

    void aSurveyNamesFarDevicesInFull()
    {
        const Simulation simulation("--gpus=2");
        const DeviceSurvey survey = surveyDevices(parseDeviceAddress("ssh:box"));
        QCOMPARE(survey.devices[1].id, "ssh:box#cuda:1");
        QVERIFY(survey.devices[0].isDefault);
        QCOMPARE(std::ranges::count(survey.devices, true, &FoundDevice::isDefault), 1);
    }

    void theCacheDropsWhatWasUsedLongestAgo()
    {
        const Scratch scratch;
        CompileCache cache(scratch.path(), 10'000);
        const Compiled compiled{.binary = std::string(1000, 'x')};
        cache.add("kept", compiled);
        for (int i = 0; i < 30; ++i) {
            cache.add(std::to_string(i), compiled);
            cache.waitForWrites();
            QVERIFY(cache.find("kept"));
            std::uintmax_t size = 0;
            for (const fs::directory_entry& file : fs::directory_iterator(scratch.path()))
                size += file.file_size();
            QVERIFY(size <= 10'000);
        }
        QVERIFY(!cache.find("0"));
        QCOMPARE(cache.find("29")->binary, compiled.binary);
    }

    void aDamagedOrUnwritableCacheOnlyMisses()
    {
        const Scratch scratch;
        CompileCache cache(scratch.path(), mebibyte);
        cache.add("key", {.binary = "code"});
        cache.waitForWrites();
        std::string bytes = readFile(scratch.path("key"), mebibyte);
        bytes[bytes.find("code", 64)] = 'm';
        for (const std::string& damaged : {bytes, bytes.substr(0, 70), std::string()}) {
            scratch.write("key", damaged);
            QVERIFY(!cache.find("key"));
        }
        CompileCache unwritable(scratch.path("key") / "below a file", mebibyte);
        unwritable.add("key", {});
        unwritable.waitForWrites();
        QVERIFY(!unwritable.find("key"));
    }

    void theCompileServiceAnswersEveryRequest()
    {
        if (!fs::exists(programPath("kscope-cuda")))
            QSKIP("built without the CUDA Toolkit");
        const ScratchHome home;
        const std::vector requests{cudaRequest("*p = 1;"), cudaRequest("*p = nothing;"), cudaRequest("*p = 1;")};
        std::map<std::size_t, CompileOutcome> outcomes;
        CompileService().compile(requests,
                                 [&](std::size_t i, const CompileOutcome& outcome) { outcomes[i] = outcome; });
        QVERIFY(outcomes.at(0).compiled.kernels.at(0).registers > 0);
        QCOMPARE(outcomes.at(1).status, Status::CompileFailed);
        QCOMPARE(outcomes.at(2).compiled.binary, outcomes.at(0).compiled.binary);
        QCOMPARE(std::distance(fs::directory_iterator(userCacheFolder() / "binaries"), {}), 1);
    }
};

QTEST_GUILESS_MAIN(FleetTest)
#include "tst_fleet.moc"
