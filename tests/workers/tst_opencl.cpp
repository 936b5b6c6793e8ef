#include "tests/workers/worker_client.h"

#include <QFile>

#include <csignal>

using namespace ks;
using namespace ks::test;

/// What the OpenCL worker does beyond running kernels, and how a worker's process lives and ends.
class OpenClTest : public QObject {
    Q_OBJECT

    static CompileUnit unitOf(const std::string& source)
    {
        return {.language = Language::OpenCl, .files = {{"kernel.cl", Blob(source)}}, .entries = {"k"}};
    }

    QString failureOf(const CompileUnit& unit) { return text(m_worker->ask<Compiled>(CompileRequest{unit}).failure); }

    ScratchHome m_home;
    std::optional<WorkerClient> m_worker;

private slots:
    void initTestCase() { m_worker.emplace("opencl").open(); }

    void saysWhyThereIsNoDevice()
    {
        WorkerClient worker("opencl", {{"OCL_ICD_VENDORS", text(m_home.write("vendors/none", "").parent_path())}});
        const auto list = worker.ask<DeviceList>(ListDevices{});
        QVERIFY(list.devices.empty() && !list.unusable);
        VERIFY_CONTAINS(errorOf([&] { worker.open(); }), "install PoCL");
        VERIFY_CONTAINS(errorOf([] { WorkerClient("opencl").ask<DeviceInfo>(OpenDevice{99}); }),
                        "there is no opencl:99");
    }

    void keepsFilesAndLinesThroughHeaders()
    {
        CompileUnit unit = unitOf("#include \"a.h\" /* one\ncomment */\n#if 0\n#include \"a.h\"\n#endif\n"
                                  "#include \"a.h\"\n__kernel void k(int step) {}");
        unit.macros = {{"step", "2"}};
        unit.files[0].includes = {{1, 1}, {4, 1}, {6, 1}};
        unit.files.push_back({"a.h", Blob("#pragma once\n#include \"a.h\"\nint twice() { return step; }"), {{2, 1}}});
        VERIFY_CONTAINS(failureOf(unit), "kernel.cl:7:");
        VERIFY_CONTAINS(failureOf(unit), "'step' is a macro for 2");

        unit.files[0] = {"kernel.cl", Blob("#include \"a.h\"\n"), {{1, 1}}};
        unit.files[1] = {"a.h", Blob("\n\nnonsense here;")};
        VERIFY_CONTAINS(failureOf(unit), "a.h:3:");
    }

    void explainsAMissingHeaderEntryOrOption()
    {
        CompileUnit unit = unitOf("#include \"absent.h\"\n");
        unit.searchedFolders = {"/specs/gemm"};
        VERIFY_CONTAINS(failureOf(unit), "searched /specs/gemm");
        unit = unitOf("__kernel void kk() {}");
        VERIFY_CONTAINS(failureOf(unit), "unknown kernel 'k'; did you mean 'kk'?");
        VERIFY_CONTAINS(failureOf(unitOf("int absent(int); __kernel void k(__global int* x) { *x = absent(1); }")),
                        "absent");
        unit.options = {"--use_fast_math"};
        VERIFY_CONTAINS(failureOf(unit), "--use_fast_math");
    }

    void findsNoHeaderInTheWorkingFolder()
    {
        WorkerClient worker("opencl", {}, m_home.write("work/stray.h", "__kernel void k() {}").parent_path());
        for (const char* source : {"#include <stray.h>\n", "#define NAME \"stray.h\"\n#include NAME\n"})
            VERIFY_CONTAINS(text(worker.ask<Compiled>(CompileRequest{unitOf(source)}).failure), "stray.h");
    }

    void givesDynamicSharedMemoryToALocalPointer()
    {
        Job job{
            .kernel = {unitOf("__kernel void k(__local int* tile, __global int* out) {"
                              "  tile[get_local_id(0)] = 1; barrier(CLK_LOCAL_MEM_FENCE); *out = tile[3]; }"),
                       {{.entry = "k", .block = {4, 1, 1}, .sharedBytes = 16, .arguments = {BufferIndex{0}}}}},
            .buffers = {
                {.role = BufferRole::Out, .type = ElementType::I32, .length = 1, .expected = Blob({"\1\0\0\0", 4})}}};
        QVERIFY(m_worker->measure(job).verified);
        job.kernel.launches[0].sharedBytes = 0;
        VERIFY_CONTAINS(text(m_worker->measure(job).message), "needs shared_bytes");
    }

    void seesThroughTypedefs()
    {
        const CompileUnit unit = unitOf("#if 0\ntypedef double real;\n#else\ntypedef float real;\n#endif\n"
                                        "typedef struct { int a; } Pair; typedef unsigned char byte;\n"
                                        "__kernel void k(__global const real* x, real y, __global Pair* p, byte b) {}");
        QCOMPARE(m_worker->ask<Compiled>(CompileRequest{unit}).kernels.at(0).parameterTypes,
                 (std::vector<std::string>{"float*", "float", "Pair*", "uchar"}));
    }

    void refusesABufferForAnImage()
    {
        const Job job{.kernel = {unitOf("__kernel void k(read_only image2d_t picture) {}"),
                                 {{.entry = "k", .arguments = {BufferIndex{0}}}}},
                      .buffers = {{.length = 1}}};
        VERIFY_CONTAINS(text(m_worker->measure(job).message), "takes image2d_t");
    }

    void findsBuiltInFunctionsHoweverTheyAreNamed()
    {
        for (const char* call : {"popcount(7)", "PASTE(pop, count)(7)", "FROM_OPTIONS(7)"}) {
            Job job{.kernel = {unitOf("#define PASTE(a, b) a##b\n__kernel void k(__global int* x) { *x = " +
                                      std::string(call) + "; }"),
                               {{.entry = "k", .arguments = {BufferIndex{0}}}}},
                    .buffers = {{.role = BufferRole::Out,
                                 .type = ElementType::I32,
                                 .length = 1,
                                 .expected = Blob({"\3\0\0\0", 4})}}};
            if (QString(call).startsWith("FROM"))
                job.kernel.unit.options = {"-DFROM_OPTIONS=popcount", "-cl-std=CL3.0", "-Werror"};
            const Measurement measurement = m_worker->measure(job);
            QVERIFY2(measurement.verified, measurement.message.c_str());
            QCOMPARE(measurement.log, "");
        }
    }

    void anotherWorkersBinaryKeepsItsOptions()
    {
        Job job{.kernel = {unitOf("__kernel void k(__global float* x, __global int* isZero) {"
                                  "  *isZero = as_int(*x * 1e-10f) == 0; }"),
                           {{.entry = "k", .arguments = {BufferIndex{0}, BufferIndex{1}}}}},
                .buffers = {{.role = BufferRole::In, .type = ElementType::F32, .length = 1, .fill = 1e-30},
                            {.role = BufferRole::Out, .type = ElementType::I32, .length = 1}}};
        for (const char flushes : {'\0', '\1'}) {
            job.kernel.unit.options = {flushes ? "-cl-denorms-are-zero" : "-cl-mad-enable"};
            job.buffers[1].expected = Blob(std::string{flushes, 0, 0, 0});
            const auto compiled = WorkerClient("opencl").ask<Compiled>(CompileRequest{job.kernel.unit});
            QVERIFY(m_worker->ask<Measured>(MeasureRequest{{job, compiled}}).measurements.at(0).verified);
        }
        QVERIFY(exists(m_home.path("cache/kernelscope/pocl")));
    }

    void givesUpARehearsalThatDoesNotEnd()
    {
        WorkerClient worker("opencl");
        if (!worker.open().driver.starts_with("Portable"))
            QSKIP("only PoCL rehearses");
        const CompileRequest request{.unit = unitOf("__kernel void k(volatile __global int* x) { while (!*x) {} }"),
                                     .launches = {{.entry = "k", .arguments = {BufferIndex{0}}}}};
        VERIFY_CONTAINS(errorOf([&] { worker.ask<Compiled>(request); }), "a rehearsal did not end");
        QCOMPARE(worker.stages.back(), Stage::Rehearsing);
    }

    void leavesCtrlCToItsParent()
    {
        kill(static_cast<pid_t>(m_worker->process.processId()), SIGINT);
        QVERIFY(!m_worker->ask<DeviceList>(ListDevices{}).devices.empty());
    }

    /// The worker opens its input for writing too, so that it never closes.
    void endsWithItsParent()
    {
        QProcess parent;
        parent.start("sh", {"-c", R"(mkfifo "$1"; "$0" <>"$1" & echo $! >&2; wait)", text(programPath("kscope-opencl")),
                            text(m_home.path("input"))});
        QVERIFY(parent.waitForReadyRead(300'000));
        parent.setReadChannel(QProcess::StandardError);
        QTRY_VERIFY_WITH_TIMEOUT(parent.canReadLine(), 60'000);
        const QByteArray worker = parent.readLine().trimmed();
        const auto isRunning = [&] { return QFile::exists("/proc/" + worker + "/exe"); };
        QVERIFY(isRunning());
        parent.kill();
        QTRY_VERIFY_WITH_TIMEOUT(!isRunning(), 60'000);
    }

    void tellsAPersonThatItIsAWorker()
    {
        const ProgramResult result = runProgram(programPath("kscope-opencl"), {"--help"});
        QCOMPARE(result.exitCode, 2);
        VERIFY_CONTAINS(result.err, "Try: kscope devices");
    }
};

QTEST_GUILESS_MAIN(OpenClTest)
#include "tst_opencl.moc"
