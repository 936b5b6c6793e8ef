#include "tests/support/run_lines.h"
#include "tests/workers/worker_client.h"

using namespace ks;
using namespace ks::test;
namespace fs = std::filesystem;

/// Whole sweeps on the GPU, through `kscope run`.
class ExamplesTest : public QObject {
    Q_OBJECT

    static RunLines sweep(const fs::path& spec, const QStringList& arguments)
    {
        const ProgramResult result = BackgroundRun(spec, QStringList{"--device", "cuda:0"} + arguments).finish();
        if (result.exitCode != 0)
            qWarning().noquote() << result.err;
        return RunLines(result.out);
    }

    ScratchHome m_home;

private slots:
    void initTestCase() { SKIP_WITHOUT_DEVICE("cuda"); }

    void examplesVerify_data()
    {
        QTest::addColumn<QString>("example");
        for (const fs::path& folder : fs::directory_iterator(resourceFolder() / "examples")) {
            const bool runsOnCuda = std::ranges::any_of(fs::directory_iterator(folder),
                                                        [](const fs::path& file) { return file.extension() == ".cu"; });
            if (runsOnCuda && folder.filename() != "faulty-swizzle")
                QTest::newRow(folder.filename().c_str()) << text(folder);
        }
    }

    void examplesVerify()
    {
        QFETCH(QString, example);
        const RunLines lines = sweep(example.toStdString(), {"--strategy", "random", "--budget", "16", "--seed", "1"});
        for (const QJsonObject& line : lines.all())
            QVERIFY2(line["verified"].toBool() || line["status"] == "refused", qPrintable(line["message"].toString()));
        if (lines.size() > 0 && lines.all()[0]["message"].toString().contains("needs compute capability"))
            QSKIP("the GPU is too old for this example");
        QVERIFY(lines.count("verified", true) > 0);
    }

    void theFaultyExampleIsCaught()
    {
        const RunLines lines = sweep(resourceFolder() / "examples/faulty-swizzle", {"--where", "edge == 128"});
        QCOMPARE(lines.with("group", 8)["status"].toString(), "wrong");
        QCOMPARE(lines.with("group", 1)["status"].toString(), "ok");
    }

    void aCrashAndAHangCostOneRowEach()
    {
        m_home.write("faults/k.cu", R"(__global__ void k(volatile float* out) {
            if (fault == 3) out[1LL << 40] = 1;
            do *out = 1; while (fault == 5);
        })");
        const RunLines lines = sweep(m_home.write("faults/kernel.toml", R"(
            kernel = { name = "faults", entry = "k", source = "k.cu" }
            dims.fault.values = [1, 2, 3, 4, 5, 6]
            bench.args = [{ kind = "out_f32", len = 1 }]
        )"),
                                     {"--timeout", "10"});
        QCOMPARE(lines.with("fault", 3)["status"].toString(), "crashed");
        QCOMPARE(lines.with("fault", 5)["status"].toString(), "timed-out");
        QCOMPARE(lines.count("status", "ok"), 4);
    }
};

QTEST_GUILESS_MAIN(ExamplesTest)
#include "tst_examples.moc"
