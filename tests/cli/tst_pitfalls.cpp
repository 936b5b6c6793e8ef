#include "core/base/installation.h"
#include "core/results/store.h"
#include "tests/support/run_lines.h"
#include "tests/support/simulation.h"

#include <fmt/core.h>

using namespace ks;
using namespace ks::test;
namespace fs = std::filesystem;

// Faults that users of kernel tuners meet, with real kernels on the first OpenCL device.
class PitfallsTest : public QObject {
    Q_OBJECT

    ScratchHome m_home;

    fs::path folder() const { return m_home.path(std::string("ö ") + QTest::currentTestFunction()); }
    void write(const std::string& name, std::string_view text) const { m_home.write(folder().filename() / name, text); }

    /// The kernel `k` has `body`, with `i` for its element of 600; the reference `truth` stores 2 * i.
    void writeKernel(const std::string& body, const std::string& dimensions, bool hasReference = true) const
    {
        write("k.cl", "__kernel void k(__global float* out) { int i = get_global_id(0);\n" + body + "\n}\n");
        write("truth.cl", "__kernel void truth(__global float* out) { out[get_global_id(0)] = 2 * get_global_id(0); }");
        write("kernel.toml",
              fmt::format(
                  "[kernel]\nname = '{}'\nentry = 'k'\nsource = 'k.cl'\n{}\n"
                  "[bench]\ngrid_x = 25\nblock_x = 24\nrepeats = 3\nargs = [{{ kind = 'out_f32', len = 600 }}]\n{}",
                  QTest::currentTestFunction(), dimensions,
                  hasReference ? "[reference]\nentry = 'truth'\nsource = 'truth.cl'\ngrid_x = 25\nblock_x = 24" : ""));
    }

    ProgramResult run(std::vector<std::string> arguments = {}) const
    {
        arguments.insert(arguments.begin(), {"run", folder(), "--device", "opencl:0", "--json"});
        return kscope(arguments);
    }

private slots:
    void dimensionsMayHaveCommonNames()
    {
        writeKernel("out[i] = 2 * i * width * T * n;",
                    "[dims.width]\nvalues = [1]\n[dims.T]\nvalues = [1]\n[dims.n]\nvalues = [1]");
        const ProgramResult result = run();
        QVERIFY2(RunLines(result.out).count("verified", true) == 1, qPrintable(result.err));
    }

    void aMissingHeaderListsTheFoldersSearched()
    {
        writeKernel("#include \"detail/absent.h\"", "[dims.v]\nvalues = [1]");
        const ProgramResult result = run();
        QCOMPARE(result.exitCode, 1);
        const QJsonObject line = RunLines(result.out).with("v", 1);
        QCOMPARE(line["status"], "compile-failed");
        VERIFY_CONTAINS(line["message"].toString(), "k.cl:2");
        VERIFY_CONTAINS(line["message"].toString(), folder().c_str());
    }

    void everyLaunchSeesAnInoutBufferAsItWas()
    {
        write("k.cl",
              "__kernel void k(__global float* x) { if (x[0] != 3) *(__global volatile int*)16 = 1; x[0] *= x[0]; }\n"
              "__kernel void truth(__global float* x) { x[0] = 9; }");
        write("kernel.toml", "[kernel]\nname = 'square'\nentry = 'k'\nsource = 'k.cl'\n[dims.v]\nvalues = [1]\n"
                             "[bench]\nrepeats = 20\nargs = [{ kind = 'inout_f32', len = 1, fill = 3.0 }]\n"
                             "[reference]\nentry = 'truth'");
        const QJsonObject line = RunLines(run().out).with("v", 1);
        QCOMPARE(line["verified"], true);
        QCOMPARE(line["samples"], 20);
    }

    void unwrittenOutputsAreWrongInEitherOrder()
    {
        for (const char* values : {"[600, 576]", "[576, 600]"}) {
            writeKernel("if (i < count) out[i] = 2 * i;", std::string("[dims.count]\nvalues = ") + values);
            const RunLines lines(run({"--fresh"}).out);
            QCOMPARE(lines.with("count", 600)["status"], "ok");
            QCOMPARE(lines.with("count", 576)["status"], "wrong");
            VERIFY_CONTAINS(lines.with("count", 576)["message"].toString(), "576");
        }
    }

    void aFastButWrongKernelNeverWins()
    {
        const std::string body = "volatile float sum = 0; for (int t = 0; t < terms; ++t) sum += 1;\n"
                                 "out[i] = terms == 0 ? NAN : 2 * i * sum / 1024;";
        writeKernel(body, "[dims.terms]\nvalues = [0, 512, 1024]");
        const ProgramResult checked = run();
        QCOMPARE(RunLines(checked.out).count("status", "wrong"), 2);
        VERIFY_CONTAINS(checked.err, "Winner: terms=1024");

        writeKernel(body, "[dims.terms]\nvalues = [512, 1024]", false);
        const ProgramResult unchecked = run();
        QCOMPARE(RunLines(unchecked.out).count("verified", false), 2);
        VERIFY_CONTAINS(unchecked.err, "unverified");
    }

    void aWildPointerCostsOneRow()
    {
        writeKernel("out[i + (v == 3 ? 1L << 44 : 0)] = 2 * i;", "[dims.v]\nrange = { from = 1, to = 6, step = 1 }");
        const ProgramResult result = run();
        const RunLines lines(result.out);
        QCOMPARE(result.exitCode, 0);
        QCOMPARE(lines.with("v", 3)["status"], "crashed");
        QCOMPARE(lines.count("status", "ok"), 5);
    }

    void anEndlessKernelOrCompileTimesOut()
    {
        // Each macro doubles the one before, and the preprocessor adds up 2^60 ones in little memory.
        std::string body = "#if v == 2\n#define M0 1\n";
        for (int level = 1; level <= 60; ++level)
            body += fmt::format("#define M{0} M{1} + M{1}\n", level, level - 1);
        body += "#if M60\n#endif\n#endif\nout[i] = 2 * i; while (v == 1) *(__global volatile float*)out = 0;";
        writeKernel(body, "[dims.v]\nvalues = [1, 2, 3]");
        const RunLines lines(run({"--timeout", "10"}).out);
        QCOMPARE(lines.with("v", 1)["message"], "the kernel did not end within 10 s");
        QCOMPARE(lines.with("v", 2)["message"], "the compiler did not end within 10 s");
        QCOMPARE(lines.count("status", "timed-out"), 2);
        QCOMPARE(lines.with("v", 3)["status"], "ok");
        QVERIFY(processesOf(m_home).empty());
    }

    void noWorkerOutlivesAKilledParent()
    {
        writeKernel("out[i] = 2 * i; while (v == 2) *(__global volatile float*)out = 0;", "[dims.v]\nvalues = [1, 2]");
        BackgroundRun background(folder(), {"--device", "opencl:0", "--timeout", "3"});
        QVERIFY2(background.waitForLines(1), background.process().readAllStandardError());
        QVERIFY(!processesOf(m_home, "kscope-opencl").empty());
        background.process().kill();
        background.finish();
        QTRY_VERIFY_WITH_TIMEOUT(processesOf(m_home).empty(), 60'000);
    }

    void onlyAnEditThatMattersMakesHistory()
    {
        const auto writeSpec = [this](int last) {
            writeKernel(
                "#include \"detail/outer.h\"\nout[i] = TWICE(i) + 0 * (a + b);",
                fmt::format("[dims.a]\nvalues = [1, 2]\n[dims.b]\nrange = {{ from = 1, to = {}, step = 1 }}", last));
        };
        write("detail/outer.h", "#include \"inner.h\"\n");
        write("detail/inner.h", "#define TWICE(x) (2 * (x))\n");
        writeSpec(4);
        QCOMPARE(RunLines(run().out).count("verified", true), 8);
        const std::int64_t first = Store().runs().front().id;

        writeSpec(5);
        const RunLines grown(run().out);
        QCOMPARE(grown.count("reused", true), 8);
        QCOMPARE(grown.count("reused", false), 2);

        write("detail/inner.h", "#define TWICE(x) ((x) + (x))\n");
        writeSpec(4);
        QCOMPARE(RunLines(run().out).count("reused", false), 8);
        QCOMPARE(Store().load(first).results.size(), 8U);
    }

    void aCachedBinaryCutShortIsRebuilt()
    {
        writeKernel("out[i] = i + i;", "[dims.v]\nvalues = [1]");
        QCOMPARE(run().exitCode, 0);
        for (const char* part : {"/binaries/", ".so", ".bc"}) {
            for (const fs::directory_entry& file : fs::recursive_directory_iterator(userCacheFolder())) {
                if (file.is_regular_file() &&
                    file.path().string().substr(m_home.path().string().size()).find(part) != std::string::npos)
                    fs::resize_file(file, file.file_size() / 4);
            }
            const ProgramResult result = run({"--fresh"});
            QVERIFY2(RunLines(result.out).count("verified", true) == 1, qPrintable(part + result.out + result.err));
        }
    }

    void hasIncludeSeesTheUsersHeaders()
    {
        writeKernel("#if __has_include(\"twice.h\") && !__has_include(<absent.h>)\nout[i] = 2 * i;\n#endif", "");
        QCOMPARE(RunLines(run().out).count("status", "wrong"), 1);
        write("twice.h", "");
        QCOMPARE(RunLines(run().out).count("verified", true), 1);
    }

    void anArchiveIsNotTakenForRawData()
    {
        writeKernel("", "", false);
        write("data.npz", std::string("PK\3\4") + std::string(2396, 'x'));
        write("kernel.toml", "kernel = { name = 'k', entry = 'k', source = 'k.cl' }\n"
                             "bench.args = [{ kind = 'inout_f32', file = 'data.npz' }]");
        VERIFY_CONTAINS(run().err, "numpy.save");
    }

    void printfLandsInTheLog()
    {
        writeKernel(R"(out[i] = 2 * i; for (int n = 0; n < 9; ++n) printf("work-item %d says hello\n", i);)",
                    "[dims.v]\nvalues = [1]");
        const QJsonObject line = RunLines(run().out).with("v", 1);
        QCOMPARE(line["status"], "ok");
        VERIFY_CONTAINS(line["log"].toString(), "says hello");
        QVERIFY(line["log"].toString().size() < 100'000);
    }

    void aReferenceThatSharesTunedCodeVerifiesNothing()
    {
        write("k.cl", "float f(int i) { if (v == 3) *(__global volatile int*)16 = 1; return v == 4 ? NAN : v + i; }\n"
                      "__kernel void k(__global float* x) { x[0] = v == 2 ? 0 : f(1); }\n"
                      "__kernel void truth(__global float* x) { x[0] = f(1); }");
        write("kernel.toml", "[kernel]\nname = 'shared'\nentry = 'k'\nsource = 'k.cl'\n"
                             "[dims.v]\nvalues = [1, 2, 3, 4, 5]\n"
                             "[bench]\nrepeats = 3\nargs = [{ kind = 'out_f32', len = 1 }]\n"
                             "[reference]\nentry = 'truth'");
        const ProgramResult result = run();
        const RunLines lines(result.out);
        QCOMPARE(result.exitCode, 0);
        QCOMPARE(lines.count("verified", false), 5);
        QCOMPARE(lines.count("status", "ok"), 2);
        VERIFY_CONTAINS(lines.with("v", 5)["message"].toString(), "code of its own that does not use 'v'");
        QCOMPARE(lines.with("v", 2)["status"], "wrong");
        QCOMPARE(lines.with("v", 3)["status"], "crashed");
        VERIFY_CONTAINS(lines.with("v", 3)["message"].toString(), "'v', the reference kernel crashed");
        QCOMPARE(lines.with("v", 4)["status"], "refused");
        VERIFY_CONTAINS(lines.with("v", 4)["message"].toString(), "the reference leaves");
        VERIFY_CONTAINS(result.err, "Unverified: the reference reaches 'v'");
    }

    void aCrashingReferenceStopsTheRun()
    {
        writeKernel("out[i] = 2 * i;", "[dims.v]\nvalues = [1]");
        write("truth.cl", "__kernel void truth(__global float* out) { out[1L << 44] = 1; }");
        const ProgramResult result = run();
        QCOMPARE(result.exitCode, 2);
        VERIFY_CONTAINS(result.err, "the reference kernel crashed");
        QCOMPARE(result.out, "");
    }

    void aKilledWorkerIsNoFaultOfTheKernel()
    {
        writeKernel("out[i] = 2 * i; for (volatile int t = 0; t < 20000 + v; ++t) {}",
                    "[dims.v]\nvalues = [1, 2, 3, 4]");
        BackgroundRun background(folder(), {"--device", "opencl:0"});
        QVERIFY(background.waitForLines(1));
        background.killWorkers(m_home);
        const ProgramResult result = background.finish();
        QCOMPARE(RunLines(result.out).count("status", "ok"), 4);
        VERIFY_CONTAINS(result.err, "lost the worker");
    }
};

QTEST_GUILESS_MAIN(PitfallsTest)
#include "tst_pitfalls.moc"
