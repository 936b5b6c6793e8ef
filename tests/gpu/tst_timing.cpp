#include "tests/gpu/cuda_jobs.h"

#include <QElapsedTimer>

using namespace ks;
using namespace ks::test;

class TimingTest : public QObject {
    Q_OBJECT

    static Job spinFor(double milliseconds)
    {
        return cudaJob(R"(
            __device__ long long now()
            {
                long long nanoseconds;
                asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
                return nanoseconds;
            }
            __global__ void k(long long nanoseconds)
            {
                for (const long long start = now(); now() - start < nanoseconds;) {}
            })",
                       {}, {{ElementType::I64, qRound64(milliseconds * 1e6)}});
    }

    /// Throws Error where the config fails.
    static Timing timingOn(WorkerClient& worker, const Job& job)
    {
        const Measurement measurement = worker.measure(job);
        if (!measurement.timing)
            throw Error(measurement.message);
        return *measurement.timing;
    }

private slots:
    void initTestCase() { SKIP_WITHOUT_DEVICE("cuda"); }

    void timesASpinWithinTwoPerCent_data()
    {
        QTest::addColumn<bool>("events");
        QTest::addColumn<double>("milliseconds");
        QTest::addColumn<int>("launches");
        QTest::newRow("CUPTI, 0.25 ms") << false << 0.25 << 1;
        QTest::newRow("CUPTI, 5 ms") << false << 5.0 << 1;
        QTest::newRow("CUPTI, three launches of 0.25 ms") << false << 0.25 << 3;
        QTest::newRow("events, 1 ms") << true << 1.0 << 1;
    }

    void timesASpinWithinTwoPerCent()
    {
        QFETCH(bool, events);
        QFETCH(double, milliseconds);
        QFETCH(int, launches);
        WorkerClient worker("cuda");
        const DeviceInfo device = worker.open(events);
        if (!events && device.timer != "CUPTI")
            QSKIP(device.note.c_str());

        // Restoring this buffer takes a good part of the spin, and must not count.
        Job job = spinFor(milliseconds);
        job.buffers = {{.name = "restored", .role = BufferRole::InOut, .length = 16 << 20}};
        job.kernel.launches.assign(launches, Launch(job.kernel.launches[0]));
        const double ratio = timingOn(worker, job).median / (milliseconds * launches);
        qInfo("measured over true: %.4f", ratio);
        QVERIFY(ratio > 0.98 && ratio < 1.02);
    }

    /// The spin and the timer read the same clock, so the host's checks them both.
    void agreesWithTheHostsClock()
    {
        WorkerClient worker("cuda");
        worker.open();
        Job job = spinFor(100);
        job.sampling = {.warmup = 0, .repeats = 1};
        const auto secondsFor = [&](std::uint64_t repeats) {
            job.sampling.repeats = repeats;
            QElapsedTimer clock;
            clock.start();
            timingOn(worker, job);
            return clock.nsecsElapsed() / 1e9;
        };
        secondsFor(4); // Gets past the first compile.
        const double ratio = (secondsFor(54) - secondsFor(4)) / 5;
        qInfo("host over device: %.4f", ratio);
        QVERIFY(ratio > 0.95 && ratio < 1.05);
    }

    void cuptiBeatsEventsOnATwoMicrosecondKernel()
    {
        std::map<std::string, Timing> timings;
        for (const bool events : {false, true}) {
            WorkerClient worker("cuda");
            const DeviceInfo device = worker.open(events);
            if (!events && device.timer != "CUPTI")
                QSKIP(device.note.c_str());
            // In cycles, as the global timer may tick only once a microsecond.
            Job job = cudaJob(
                "__global__ void k(long long cycles) { for (auto start = clock64(); clock64() - start < cycles;) {} }",
                {}, {{ElementType::I64, qRound64(device.clockHertz * 2e-6)}});
            job.sampling.repeats = 500;
            const Timing timing = timings[device.timer] = timingOn(worker, job);
            qInfo("%s: %.3f us (%.3f to %.3f)", device.timer.c_str(), timing.median * 1e3, timing.low * 1e3,
                  timing.high * 1e3);
        }
        QVERIFY(timings["CUPTI"].median > 0.0019 && timings["CUPTI"].median < 0.006);
        QVERIFY(timings["CUPTI"].high < timings["CUDA events"].low);
    }

    void aCopyThatFitsInL2IsSlowerCold()
    {
        WorkerClient worker("cuda");
        const std::uint64_t length = std::min<std::uint64_t>(6 << 20, worker.open().cacheBytes / 4) / 4096 * 1024;
        Job job =
            cudaJob("__global__ void k(float4* to, const float4* from)"
                    "{ const int i = blockIdx.x * 256 + threadIdx.x; to[i] = from[i]; }",
                    {{.name = "to", .role = BufferRole::Out, .length = length}, {.name = "from", .length = length}});
        job.kernel.launches[0].grid = {length / 1024, 1, 1};
        job.kernel.launches[0].block = {256, 1, 1};
        job.sampling.repeats = 200;
        const Timing cold = timingOn(worker, job);
        job.sampling.coldCache = false;
        const Timing warm = timingOn(worker, job);
        qInfo("cold %.2f us, warm %.2f us", cold.median * 1e3, warm.median * 1e3);
        QVERIFY(warm.high < cold.low);
    }
};

QTEST_GUILESS_MAIN(TimingTest)
#include "tst_timing.moc"
