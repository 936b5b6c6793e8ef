#include "core/base/files.h"
#include "core/base/installation.h"
#include "tests/support/run_lines.h"

#include <QJsonDocument>

using namespace ks;
using namespace ks::test;

namespace {

std::string example(const QString& name)
{
    return resourceFolder() / "examples" / name.toStdString();
}

ProgramResult profile(const std::string& spec, std::vector<std::string> arguments = {})
{
    arguments.insert(arguments.begin(), {"run", spec, "--json", "--device", "opencl:0"});
    return kscope(arguments);
}

} // namespace

/// The examples, T1 files and `kscope init`, as a user meets them.
class KernelsTest : public QObject {
    Q_OBJECT

private slots:
    void examplesVerify_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("filter");
        QTest::addColumn<QString>("size");
        QTest::addColumn<int>("rows");
        QTest::newRow("matmul") << "matmul"
                                << "tm == 32 and tn == 16 and wm == 2 and wn == 4 and tk == 16 and swizzle > 1"
                                << "K=37" << 2;
        QTest::newRow("reduction") << "reduction" << "block_x == 128 and items == 4" << "N=100003" << 2;
        QTest::newRow("stencil") << "stencil" << "block_x == 32 and block_y == 4 and rows == 2" << "W=201" << 2;
        QTest::newRow("vocabulary") << "vocabulary" << "planes == 1 and unrolling == 1 and vec == 2" << "hidden=64"
                                    << 1;
    }

    void examplesVerify()
    {
        QFETCH(QString, name);
        QFETCH(QString, filter);
        QFETCH(QString, size);
        QFETCH(int, rows);
        const ProgramResult result =
            profile(example(name), {"--where", filter.toStdString(), "--set", size.toStdString()});
        QVERIFY2(RunLines(result.out).count("verified", true) == rows, qPrintable(result.out + result.err));
    }

    void examplesCompileForCuda_data()
    {
        examplesVerify_data();
        QTest::newRow("tensor-gemm")
            << "tensor-gemm"
            << "bm == 128 and bn == 128 and bk == 32 and wm == 2 and wn == 4 and stages == 3 and swizzle > 1"
            << "K=64" << 1;
    }

    void examplesCompileForCuda()
    {
        if (!exists(programPath("kscope-cuda")))
            QSKIP("the CUDA back end is not built");
        QFETCH(QString, name);
        QFETCH(QString, filter);
        QFETCH(int, rows);
        const ProgramResult result =
            kscope({"compile", example(name), "--target", "a100", "--json", "--where", filter.toStdString()});
        const RunLines lines(result.out);
        QVERIFY2(lines.count("status", "ok") == rows && lines.count("spill_bytes", 0) == rows,
                 qPrintable(result.out + result.err));
    }

    void realT1FilesOpenAndConvert()
    {
        SKIP_WITHOUT_CASES();
        const std::filesystem::path folder = casesFolder() / "t1";
        const QJsonObject cases =
            QJsonDocument::fromJson(QByteArray::fromStdString(readFile(folder / "expected.json", mebibyte))).object();
        QVERIFY(cases.size() > 20);
        for (auto it = cases.begin(); it != cases.end(); ++it) {
            const std::string file = folder / it.key().toStdString();
            const QJsonObject expected = it->toObject();
            const ProgramResult counted = kscope({"count", file});
            if (expected.contains("refused")) {
                QCOMPARE(counted.exitCode, 2);
                VERIFY_CONTAINS(counted.err, it.key() + ":");
                continue;
            }
            const QString rows = QString::number(expected["rows"].toInteger()) + "\n";
            QVERIFY2(counted.out == rows, qPrintable(it.key() + counted.out + counted.err));

            const std::string converted = m_home.path(it.key().toStdString() + ".toml");
            QCOMPARE(kscope({"convert", file, "-o", converted}).exitCode, 0);
            QCOMPARE(kscope({"count", converted}).out, rows);
            QCOMPARE(kscope({"list", converted, "--limit", "3000"}).out, kscope({"list", file, "--limit", "3000"}).out);
        }
    }

    void aT1FileRunsAndSoDoesItsConversion()
    {
        m_home.write("t1 é/add.opencl", R"(__kernel void add(__global const float* a, __global float* sum, int n) {
            const int i = get_group_id(0) * block_size_x + get_local_id(0);
            if (i < n && kernel_tuner && get_num_groups(0) == grid_size_x)
                sum[i] = a[i] + 3 + faulty;
        })");
        const std::string t1 = m_home.write("t1 é/add.json", R"json({
            "ConfigurationSpace": {
                "TuningParameters": [{"Name": "block_size_x", "Values": "[2**i for i in range(4, 6)]"},
                                     {"Name": "faulty", "Values": "[False, True]"}],
                "Conditions": [{"Expression": "block_size_x / 32 % 1 != 0"}]},
            "KernelSpecification": {
                "Language": "OpenCL", "KernelName": "add", "KernelFile": "add.opencl", "ProblemSize": 1000,
                "Arguments": [
                    {"Name": "a", "Type": "float", "MemoryType": "Vector", "AccessType": "ReadOnly",
                     "Size": "ProblemSize[0]", "FillType": "Generator", "DataSource": "i / 2"},
                    {"Name": "sum", "Type": "float", "MemoryType": "Vector", "AccessType": "WriteOnly", "Size": 1000,
                     "FillType": "Constant", "FillValue": 0.0},
                    {"Name": "n", "Type": "int32", "MemoryType": "Scalar", "FillValue": 1000}],
                "ReferenceArguments": [{"TargetName": "sum", "FillType": "Generator", "DataSource": "i / 2 + 3",
                                        "ValidationThreshold": 0.01}]}})json");
        const std::string converted = m_home.path("t1 é/add.toml");
        QCOMPARE(kscope({"convert", t1, converted}).exitCode, 0);
        VERIFY_CONTAINS(kscope({"convert", t1, converted}).err, "the file exists");

        for (const std::string& spec : {t1, converted}) {
            const ProgramResult result = profile(spec);
            const RunLines lines(result.out);
            QVERIFY2(lines.size() == 2, qPrintable(result.out + result.err));
            QVERIFY(lines.with("faulty", false)["verified"].toBool());
            QCOMPARE(lines.with("faulty", true)["status"], "wrong");
            // The same jobs have the same keys in the store.
            QCOMPARE(lines.count("reused", true), spec == t1 ? 0 : 2);
        }
    }

    void aT1FileInKernelTunersStyleCompilesForCuda()
    {
        if (!exists(programPath("kscope-cuda")))
            QSKIP("the CUDA back end is not built");
        m_home.write("dot.cu", R"(__constant__ float weights[4];
            __global__ void dot(float* x, const float*) {
            #pragma unroll loop_unroll_factor_i
                for (int i = 0; i < 64; ++i)
                    x[blockIdx.x * block_size_x + threadIdx.x] += x[i] * weights[i % 4];
            })");
        const std::string t1 = m_home.write("dot.json", R"({
            "ConfigurationSpace": {"TuningParameters": [{"Name": "loop_unroll_factor_i", "Values": "[0, 4]"}]},
            "KernelSpecification": {
                "Language": "CUDA", "KernelName": "dot", "KernelFile": "dot.cu", "ProblemSize": 256,
                "CompilerOptions": ["-std=c++11"],
                "Arguments": [{"Name": "x", "Type": "float", "Size": 256},
                              {"Name": "weights", "Type": "float", "Size": 4, "MemType": "Constant"}]}})");
        const ProgramResult result = kscope({"compile", t1, "--target", "a100", "--json"});
        QVERIFY2(RunLines(result.out).count("status", "ok") == 2, qPrintable(result.out + result.err));
    }

    void aStarterSpecRunsAsItIs()
    {
        const std::filesystem::path source = m_home.write("new/saxpy.cl", R"(
            __kernel void saxpy(int n, float a, __global const float* x, __global float* y) {
                const int i = get_group_id(0) * BLOCK + get_local_id(0);
                if (i < n)
                    y[i] += a * x[i];
            })");
        const ProgramResult written = kscope({"init", source});
        QCOMPARE(written.out.trimmed().toStdString(), m_home.path("new/kernel.toml").string());
        const ProgramResult result = profile(source.parent_path(), {"--budget", "1"});
        QVERIFY2(RunLines(result.out).count("status", "ok") == 1, qPrintable(result.out + result.err));
        QCOMPARE(kscope({"init", source}).exitCode, 2);
    }

private:
    ScratchHome m_home;
};

QTEST_GUILESS_MAIN(KernelsTest)
#include "tst_kernels.moc"
