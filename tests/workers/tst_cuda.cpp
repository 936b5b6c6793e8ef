#include "core/measure/nvidia_hardware.h"
#include "tests/workers/worker_client.h"

#include <QFile>

using namespace ks;
using namespace ks::test;

/// The CUDA worker against the stand-in driver and CUPTI, whose times are made up and known.
class CudaTest : public QObject {
    Q_OBJECT

    static constexpr double kernelMilliseconds = 0.010064;

    std::map<QString, QString> standIns(const QString& scenario) const
    {
        takeJournal();
        return {{"LD_LIBRARY_PATH", QCoreApplication::applicationDirPath() + "/stand_ins"},
                {"KSCOPE_STAND_IN", scenario},
                {"KSCOPE_STAND_IN_JOURNAL", text(m_scratch.path("journal"))},
                {"CUDA_VISIBLE_DEVICES", "0,1"}};
    }

    QString journal() const
    {
        QFile file(text(m_scratch.path("journal")));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : "";
    }

    /// What the device did since the last call.
    QString takeJournal() const
    {
        QString lines = journal();
        QFile::remove(text(m_scratch.path("journal")));
        return lines;
    }

    static Program programOf(const std::string& entry)
    {
        const std::string source = "__constant__ float weights[8];\nextern \"C\" __global__ void " + entry +
                                   "(float* out, const float* in) { *out = weights[threadIdx.x]; }";
        return {
            {.files = {{"kernel.cu", Blob(source)}}, .entries = {entry}},
            {{.entry = entry, .grid = {10, 1, 1}, .block = {64, 1, 1}, .arguments = {BufferIndex{0}, BufferIndex{1}}}}};
    }

    static Job jobOf(const std::string& entry)
    {
        return {.kernel = programOf(entry),
                .reference = programOf("reference"),
                .buffers = {{.name = "out", .role = BufferRole::Out, .length = 600}, {.name = "in", .length = 500}},
                .sampling = {.warmup = 1}};
    }

    Scratch m_scratch;

private slots:
    void initTestCase()
    {
        if (!std::filesystem::exists(programPath("kscope-cuda")))
            QSKIP("kscope-cuda is not built");
    }

    void describesDevices()
    {
        const auto list = WorkerClient("cuda", standIns("two-devices")).ask<DeviceList>(ListDevices{});
        QCOMPARE(list.devices.size(), 2U);
        const DeviceInfo& device = list.devices[1];
        QCOMPARE(device.index, 1);
        QCOMPARE(device.capability, 80);
        QCOMPARE(device.sharedBytesOptIn, 163U << 10);
        QCOMPARE(qRound(device.peakBytesPerSecond / 1e9), 1555);
        QCOMPARE(qRound(device.peakFlopsPerSecond / 1e11), 195);
    }

    void tellsNoGpuFromAnUnusableOne()
    {
        const auto listUnder = [](const auto& variables) {
            return WorkerClient("cuda", variables).template ask<DeviceList>(ListDevices{});
        };
        QCOMPARE(listUnder(standIns("no-device")).unusable, hasNvidiaGpu());

        const DeviceList broken = listUnder(standIns("mismatch"));
        QVERIFY(broken.unusable && broken.devices.empty());
        VERIFY_CONTAINS(text(broken.whyNone), "of another version (error 803)");

        auto hidden = standIns("mismatch");
        hidden["CUDA_VISIBLE_DEVICES"] = "";
        QVERIFY(!listUnder(hidden).unusable);

        WorkerClient old("cuda", standIns("old-driver"));
        QCOMPARE(old.ask<DeviceList>(ListDevices{}).unusable, !old.hello.compiler.starts_with("NVRTC 12"));
    }

    void timesExactlyWhateverBefallsTheRecords_data()
    {
        QTest::addColumn<QString>("scenario");
        for (const char* scenario : {"plain", "late", "drops", "zeros", "unfinished", "late drops zeros"})
            QTest::newRow(scenario) << scenario;
    }

    void timesExactlyWhateverBefallsTheRecords()
    {
        QFETCH(QString, scenario);
        WorkerClient worker("cuda", standIns(scenario));
        QCOMPARE(text(worker.open().timer), "CUPTI");
        Job job = jobOf("first");
        job.kernel.launches.push_back(job.kernel.launches[0]);
        job.kernel.launches[1].grid = {5, 1, 1};
        job.sampling.repeats = 40;
        const Measurement measurement = worker.measure(job);
        VERIFY_STATUS(measurement, Status::Ok);
        QVERIFY(measurement.verified);
        QCOMPARE(measurement.samples, std::vector<float>(40, 0.015128F));
        QCOMPARE(worker.streamed, measurement.samples);
    }

    void fallsBackToEventsAndSaysSo_data()
    {
        QTest::addColumn<QString>("scenario");
        QTest::addColumn<QString>("note");
        QTest::newRow("held") << "held" << "another tool holds CUPTI";
        QTest::newRow("refused") << "refused" << "CUPTI answers CUPTI_ERROR_INSUFFICIENT_PRIVILEGES";
        QTest::newRow("blind") << "blind" << "CUPTI records no kernel times";
    }

    void fallsBackToEventsAndSaysSo()
    {
        QFETCH(QString, scenario);
        WorkerClient worker("cuda", standIns(scenario));
        const DeviceInfo device = worker.open();
        QCOMPARE(text(device.timer), "CUDA events");
        QTEST(text(device.note), "note");
        QCOMPARE(static_cast<float>(worker.measure(jobOf("k")).timing->median),
                 static_cast<float>(kernelMilliseconds + 0.003));
    }

    void givesNoTimeOnceCuptiGoesBlind()
    {
        WorkerClient worker("cuda", standIns("goes-blind"));
        worker.open();
        const Measurement measurement = worker.measure(jobOf("k"));
        VERIFY_STATUS(measurement, Status::Crashed);
        QVERIFY(!measurement.timing && worker.mustBeReplaced);
    }

    void restoresThenFlushesThenLaunches()
    {
        WorkerClient worker("cuda", standIns(""));
        worker.open();
        Job job = jobOf("square");
        job.reference.reset();
        job.buffers[0] = {.name = "x", .role = BufferRole::InOut, .length = 600, .fill = 3.0};
        job.sampling.repeats = 5;
        QCOMPARE(static_cast<float>(worker.measure(job).timing->median), static_cast<float>(kernelMilliseconds));
        QVERIFY(
            takeJournal().endsWith(QString("copy 2400\nfill 83886080\nlaunch square\nfound 3.000000\n").repeated(5)));

        job.sampling.coldCache = false;
        VERIFY_STATUS(worker.measure(job), Status::Ok);
        const QString warm = takeJournal();
        QCOMPARE(warm.count("copy 2400\nlaunch square\nfound 3.000000\n"), 7);
        QVERIFY(!warm.contains("fill"));
    }

    void keepsBuffersAndTheReferenceBetweenConfigs()
    {
        WorkerClient worker("cuda", standIns(""));
        worker.open();
        QVERIFY(worker.measure(jobOf("first")).verified);
        QCOMPARE(takeJournal().count("launch reference"), 1);
        QVERIFY(worker.measure(jobOf("second")).verified);
        const QString again = takeJournal();
        QVERIFY2(!again.contains("reference") && !again.contains("allocate") && !again.contains("upload"),
                 qPrintable(again));
    }

    void catchesUnwrittenOutputsAndOverruns()
    {
        WorkerClient worker("cuda", standIns(""));
        worker.open();
        VERIFY_CONTAINS(text(worker.measure(jobOf("lazy")).message), "wrong in 1 of 600 elements, first at index 599");
        VERIFY_CONTAINS(text(worker.measure(jobOf("overrun")).message), "past the end of out: at index 600");
        VERIFY_CONTAINS(text(worker.measure(jobOf("once")).message), "after a later one out is wrong in 600");
        const Measurement chatter = worker.measure(jobOf("chatter"));
        VERIFY_STATUS(chatter, Status::Ok);
        VERIFY_CONTAINS(text(chatter.log), "hello from the device");
        QVERIFY(chatter.log.size() < 20'000);
    }

    void asksToBeReplacedAfterAStickyError()
    {
        WorkerClient worker("cuda", standIns(""));
        worker.open();
        const auto measured =
            worker.ask<Measured>(RetimeRequest{{{jobOf("first")}, {jobOf("wild")}, {jobOf("third")}}});
        QVERIFY(measured.replaceWorker);
        VERIFY_STATUS(measured.measurements.at(0), Status::Refused);
        VERIFY_STATUS(measured.measurements.at(1), Status::Crashed);
        VERIFY_CONTAINS(text(measured.measurements[1].message), "CUDA_ERROR_ILLEGAL_ADDRESS");
        VERIFY_STATUS(measured.measurements.at(2), Status::Refused);
    }

    void retriesAThrottledClockAndThenSaysSo()
    {
        WorkerClient recovers("cuda", standIns("hot-start"));
        recovers.open();
        QVERIFY(!recovers.measure(jobOf("k")).throttled);

        WorkerClient stays("cuda", standIns("throttled"));
        stays.open();
        const Measurement measurement = stays.measure(jobOf("k"));
        QVERIFY(measurement.throttled && measurement.timing->median > 0);
        QVERIFY(takeJournal().count("launch k") < 60);
    }

    void optsInToSharedMemoryOrRefuses()
    {
        WorkerClient worker("cuda", standIns(""));
        worker.open();
        Job job = jobOf("k");
        for (const std::uint64_t kibibytes : {32, 96}) {
            job.kernel.launches[0].sharedBytes = kibibytes << 10;
            VERIFY_STATUS(worker.measure(job), Status::Ok);
            QCOMPARE(takeJournal().contains("opt-in 98304"), kibibytes == 96);
        }
        job.kernel.launches[0].sharedBytes = 192 << 10;
        const Measurement refused = worker.measure(job);
        VERIFY_STATUS(refused, Status::Refused);
        VERIFY_CONTAINS(text(refused.message),
                        "196,608 bytes of shared memory (192 KiB); the device's limit is 166,912");
    }

    void refusesWhatTheDeviceCannotLaunch()
    {
        WorkerClient worker("cuda", standIns(""));
        worker.open();
        const auto messageFor = [&](const std::function<void(Job&)>& change) {
            Job job = jobOf("k");
            change(job);
            const Measurement measurement = worker.measure(job);
            return text(measurement.status == Status::Refused ? measurement.message
                                                              : std::string(nameOf(measurement.status)));
        };
        QCOMPARE(messageFor([](Job& job) { job.kernel.launches[0].grid = {70'001, 1, 1}; }), "ok");
        QCOMPARE(messageFor([](Job& job) { job.kernel.launches[0].grid = {1, 1, 70'001}; }),
                 "the grid has 70,001 cubes along z; the device's limit is 65,535");
        VERIFY_CONTAINS(messageFor([](Job& job) { job.kernel.launches[0].cluster = {2, 1, 1}; }), "capability 9.0");
        VERIFY_CONTAINS(messageFor([](Job& job) { job.kernel.unit.capability = "9.0a"; }), "9.0a; the device has 8.0");
        VERIFY_CONTAINS(messageFor([](Job& job) { job.buffers[1].length = std::uint64_t{1} << 62; }),
                        "limit for a buffer");
    }

    void launchesClusters()
    {
        WorkerClient worker("cuda", standIns("hopper"));
        worker.open();
        Job job = jobOf("k");
        Launch& launch = job.kernel.launches[0];
        launch.cluster = {16, 1, 1};
        VERIFY_CONTAINS(text(worker.measure(job).message), "clusters of 16 do not divide the grid's 10 cubes along x");
        launch.grid = {32, 1, 1};
        VERIFY_STATUS(worker.measure(job), Status::Ok);
        VERIFY_CONTAINS(takeJournal(), "cluster 16");
        launch.cluster = {32, 1, 1};
        VERIFY_STATUS(worker.measure(job), Status::Refused);
        VERIFY_STATUS(worker.measure(jobOf("k")), Status::Ok);
    }

    void copiesBuffersToDeviceVariables()
    {
        WorkerClient worker("cuda", standIns(""));
        worker.open();
        Job job = jobOf("k");
        job.kernel.unit.symbols = {"weights"};
        job.buffers.push_back({.name = "w", .length = 8, .symbol = "weights"});
        VERIFY_STATUS(worker.measure(job), Status::Ok);
        job.buffers.back().length = 9;
        QCOMPARE(text(worker.measure(job).message), "w has 36 bytes, but the device variable 'weights' holds 32");
    }

    void checksAStructParameterBySize()
    {
        WorkerClient worker("cuda", standIns(""));
        worker.open();
        Job job = jobOf("k");
        job.kernel.unit.files[0].text = Blob("struct Pair { double a, b; }; __global__ void k(float*, Pair) {}");
        QCOMPARE(text(worker.measure(job).message), "argument 1 has 8 bytes, but 'k' takes 16 there");
    }

    void takesTurnsAmongFinalists()
    {
        WorkerClient worker("cuda", standIns(""));
        worker.open();
        const auto measured = worker.ask<Measured>(RetimeRequest{{{jobOf("a")}, {jobOf("b")}}});
        QCOMPARE(measured.measurements.at(0).samples.size(), measured.measurements.at(1).samples.size());
        const QString order = takeJournal().remove("fill 83886080\n").remove("launch ").remove('\n');
        VERIFY_CONTAINS(order, "abbaabba");
    }

    void stopsEarlyForAClearLoser()
    {
        WorkerClient worker("cuda", standIns(""));
        worker.open();
        const Measurement loser = worker.measure(jobOf("k"), kernelMilliseconds / 1.5);
        QVERIFY(loser.stoppedEarly);
        QCOMPARE(loser.samples.size(), 3U);
        QVERIFY(!worker.measure(jobOf("k"), kernelMilliseconds / 1.01).stoppedEarly);
    }

    void endsInAHungKernelWhenItsInputCloses()
    {
        WorkerClient worker("cuda", standIns(""));
        worker.open();
        worker.launch(jobOf("hang"));
        QTRY_VERIFY_WITH_TIMEOUT(journal().contains("launch hang"), 60'000);
        worker.process.closeWriteChannel();
        QVERIFY(worker.process.waitForFinished(60'000));
    }
};

QTEST_GUILESS_MAIN(CudaTest)
#include "tst_cuda.moc"
