#include "core/measure/elements.h"
#include "tests/workers/real_kernels.h"

using namespace ks;
using namespace ks::test;

// tests/gpu builds this file again for CUDA.
#ifndef BACK_END
#define BACK_END "opencl"
#endif

class RealKernelsTest : public QObject {
    Q_OBJECT

    static Program programOf(const std::string& entry, const std::vector<Argument>& arguments, std::uint64_t cubes = 10)
    {
        const bool isCuda = std::string_view(BACK_END) == "cuda";
        return {{.language = isCuda ? Language::Cuda : Language::OpenCl,
                 .files = {{"kernels", Blob(realKernels)}},
                 .entries = {"sum", "clobber", "square", "bytes", "traced"}},
                {{.entry = entry, .grid = {cubes, 1, 1}, .block = {64, 1, 1}, .arguments = arguments}}};
    }

    static Program sum(Fault fault, int count = 600)
    {
        return programOf("sum", {BufferIndex{0}, BufferIndex{1}, i32(count), i32(static_cast<int>(fault))});
    }

    static Job jobOf(const Program& kernel)
    {
        return {.kernel = kernel,
                .reference = sum(Fault::Right),
                .buffers = {{.name = "out", .role = BufferRole::Out, .length = 600}, {.name = "in", .length = 704}}};
    }

    WorkerClient& worker()
    {
        if (!m_worker)
            m_worker.emplace(BACK_END).open();
        return *m_worker;
    }

    QString faultOf(const Job& job)
    {
        const Measurement measurement = worker().measure(job);
        const bool isWrong = measurement.status == Status::Wrong && !measurement.timing && !measurement.verified;
        return text(isWrong ? measurement.message : std::string(nameOf(measurement.status)));
    }

    /// What ends the worker.
    QString failureOf(const Job& job)
    {
        const QString failure = errorOf([&] { worker().measure(job); });
        m_worker.reset();
        return failure;
    }

    ScratchHome m_home;
    std::optional<WorkerClient> m_worker;

private slots:
    void initTestCase() { SKIP_WITHOUT_DEVICE(BACK_END); }

    void verifiesAndTimesARightKernel()
    {
        const Measurement measurement = worker().measure(jobOf(sum(Fault::Right)));
        VERIFY_STATUS(measurement, Status::Ok);
        QVERIFY(measurement.verified && worker().passed(Stage::Reference));
        QVERIFY(measurement.timing->low > 0 && measurement.timing->low <= measurement.timing->high);
        QCOMPARE(worker().streamed, measurement.samples);

        VERIFY_STATUS(worker().measure(jobOf(sum(Fault::Right))), Status::Ok);
        QVERIFY(!worker().passed(Stage::Reference));
        Job otherInputs = jobOf(sum(Fault::Right));
        otherInputs.buffers[1].seed = 5;
        QVERIFY(worker().measure(otherInputs).verified && worker().passed(Stage::Reference));
    }

    void catchesMissingOutputsInEitherOrder()
    {
        for (const int count : {576, 600, 576}) {
            const QString fault = faultOf(jobOf(sum(Fault::Right, count)));
            VERIFY_CONTAINS(fault, count == 600 ? "ok" : "out is wrong in 24 of 600 elements, first at index 576");
            QCOMPARE(fault.contains("never written"), count != 600);
        }
    }

    void catchesDroppedTermsAndNan()
    {
        VERIFY_CONTAINS(faultOf(jobOf(sum(Fault::DropsTerms))), "first at index 0: expected ");
        VERIFY_CONTAINS(faultOf(jobOf(sum(Fault::WritesNan))), "1 of 600 elements, first at index 17");
    }

    void saysUnverifiedWithoutAReference()
    {
        Job job = jobOf(sum(Fault::DropsTerms));
        job.reference.reset();
        const Measurement measurement = worker().measure(job);
        QVERIFY(measurement.timing && !measurement.verified);
    }

    void catchesWritesOutsideABuffer()
    {
        VERIFY_CONTAINS(faultOf(jobOf(sum(Fault::Right, 601))), "past the end of out: at index 600");
        VERIFY_CONTAINS(faultOf(jobOf(sum(Fault::Underruns))), "before the start of out: at index -2");
        VERIFY_CONTAINS(faultOf(jobOf(sum(Fault::StraysLater))), "past the end of out");
        QCOMPARE(faultOf(jobOf(sum(Fault::Right))), "ok");
    }

    void blamesNobodyElseForAClobberedInput()
    {
        Program clobber = sum(Fault::Right);
        clobber.launches.push_back(clobber.launches[0]);
        clobber.launches[1].entry = "clobber";
        const Measurement restored = worker().measure(jobOf(clobber));
        VERIFY_STATUS(restored, Status::Ok);
        QVERIFY(worker().streamed.size() > restored.samples.size()); // Timed again, with its input restored.

        worker().measure(jobOf(clobber), 1e-9);
        QCOMPARE(faultOf(jobOf(sum(Fault::Right))), "ok");
    }

    /// The kernel crashes unless it finds 3 and 0.
    void restoresBuffersBeforeEveryLaunch()
    {
        const Blob nines(repeated(elementBytes(ElementType::F32, 9.0), 640));
        const Measurement measurement = worker().measure(
            {.kernel = programOf("square", {BufferIndex{0}, BufferIndex{1}}),
             .buffers = {{.name = "x", .role = BufferRole::InOut, .length = 640, .fill = 3.0, .expected = nines},
                         {.name = "scratch", .role = BufferRole::Scratch, .length = 640}},
             .sampling = {.warmup = 2, .repeats = 12}});
        QVERIFY(measurement.verified);
        QCOMPARE(measurement.samples.size(), 12U);
    }

    void seesAnUnwrittenByteThatEqualsThePoison()
    {
        const auto bytesJob = [](int skipped, int skippedByReference) -> Job {
            return {.kernel = programOf("bytes", {BufferIndex{0}, i32(skipped)}, 4),
                    .reference = programOf("bytes", {BufferIndex{0}, i32(skippedByReference)}, 4),
                    .buffers = {{.name = "out", .role = BufferRole::Out, .type = ElementType::U8, .length = 256}}};
        };
        QCOMPARE(faultOf(bytesJob(-1, -1)), "ok");
        VERIFY_CONTAINS(faultOf(bytesJob(0xa5, -1)), "first at index 165");
        QCOMPARE(faultOf(bytesJob(9, 9)), "ok");
    }

    void checksArgumentsAgainstParameters()
    {
        const auto refusalOf = [&](const std::vector<Argument>& arguments) {
            const Measurement measurement = worker().measure(jobOf(programOf("sum", arguments)));
            return text(measurement.status == Status::Refused ? measurement.message : "");
        };
        const BufferIndex out{0};
        VERIFY_CONTAINS(refusalOf({out, out, i32(1)}),
                        "'sum' takes 4 arguments (float*, float*, int, int), but the launch passes 3");
        VERIFY_CONTAINS(refusalOf({out, i32(1), i32(1), i32(0)}),
                        "argument 1 is a scalar of i32, but 'sum' takes float*");
        VERIFY_CONTAINS(refusalOf({out, out, Scalar{ElementType::F32, 1.0}, i32(0)}), "argument 2 is a scalar of f32");
        VERIFY_CONTAINS(refusalOf({out, out, i32(1LL << 31), i32(0)}), "i32 cannot hold 2147483648");
    }

    void refusesTooMuchSharedMemory()
    {
        Job job = jobOf(sum(Fault::Right));
        job.kernel.launches[0].sharedBytes = 1 << 30;
        VERIFY_STATUS(worker().measure(job), Status::Refused);
    }

    void keepsPrintfInTheLogAndOffTheChannel()
    {
        const Measurement measurement = worker().measure(jobOf(sum(Fault::Prints)));
        VERIFY_STATUS(measurement, Status::Ok);
        VERIFY_CONTAINS(text(measurement.log), "says hello\n");
        VERIFY_CONTAINS(text(measurement.log), "[the rest is cut]");
        QVERIFY(!text(worker().measure(jobOf(sum(Fault::Right))).log).contains("hello"));
    }

    void passesTheTraceBufferOnlyWhenTracing()
    {
        const Job job{.kernel = programOf("traced", {BufferIndex{0}, BufferIndex{1}}, 1),
                      .buffers = {{.name = "trace", .role = BufferRole::Trace, .type = ElementType::U32, .length = 65},
                                  {.name = "out", .role = BufferRole::Out, .length = 64}}};
        const std::string trace = worker().ask<Traced>(TraceRequest{{job}}).trace;
        QCOMPARE(elementAt(ElementType::U32, trace, 63), 64);
        QCOMPARE(elementAt(ElementType::U32, trace, 64), 0);
        VERIFY_STATUS(worker().measure(job), Status::Ok);
    }

    void timesFinalistsAndTheReference()
    {
        const auto finals =
            worker().ask<Measured>(RetimeRequest{{{jobOf(sum(Fault::Right))}, {jobOf(sum(Fault::WritesNan))}}});
        VERIFY_STATUS(finals.measurements.at(0), Status::Ok);
        VERIFY_STATUS(finals.measurements.at(1), Status::Wrong);
        QVERIFY(worker().ask<Measured>(TimeReferenceRequest{jobOf(sum(Fault::Wild))}).measurements.at(0).timing);
    }

    void measuresWhatAnotherProcessCompiled()
    {
        const Job job = jobOf(sum(Fault::Right));
        WorkerClient compiler(BACK_END);
        const int capability = compiler.ask<DeviceList>(ListDevices{}).devices.at(0).capability;
        const auto compiled =
            compiler.ask<Compiled>(CompileRequest{job.kernel.unit, capability, 0, job.kernel.launches});
        m_worker.reset();
        QVERIFY(worker().ask<Measured>(MeasureRequest{{job, compiled, compiled}}).measurements.at(0).verified);
    }

    void distrustsAReferenceThatLeavesNanOrNothing()
    {
        Job job = jobOf(sum(Fault::Accumulates));
        job.reference = job.kernel;
        VERIFY_CONTAINS(failureOf(job), "give the output fill = 0");
        job.buffers[0].fill = 0.0;
        QVERIFY(worker().measure(job).verified);

        job = jobOf(sum(Fault::Right));
        job.reference = sum(Fault::Right, 0);
        VERIFY_CONTAINS(failureOf(job), "the reference leaves out unwritten");
    }

    void reportsAWildPointer()
    {
        Measurement measurement;
        const QString crash = errorOf([&] { measurement = worker().measure(jobOf(sum(Fault::Wild))); });
        QVERIFY(crash.startsWith("crash: ") || (measurement.status == Status::Crashed && worker().mustBeReplaced));
        QCOMPARE(worker().stages.back(), Stage::Launching);
        m_worker.reset();
        QCOMPARE(faultOf(jobOf(sum(Fault::Right))), "ok");
    }

    void endsInAHungKernelWhenItsInputCloses()
    {
        worker().launch(jobOf(sum(Fault::Hangs)));
        QVERIFY(!worker().process.waitForFinished(100));
        worker().process.closeWriteChannel();
        QVERIFY(worker().process.waitForFinished(60'000));
        m_worker.reset();
    }
};

QTEST_GUILESS_MAIN(RealKernelsTest)
#include "tst_real_kernels.moc"
