#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/mapping/mapping_file.h"
#include "core/workspace/compile_target.h"
#include "tests/support/run_lines.h"
#include "tests/support/staged_kernel.h"

using namespace ks;
using test::kscope;

namespace {

QList<QJsonObject> objectsOf(const test::ProgramResult& result)
{
    return test::RunLines(result.out).all();
}

std::string example(const char* name)
{
    return resourceFolder() / "examples" / name;
}

} // namespace

class HardwareCommandsTest : public QObject {
    Q_OBJECT

    test::ScratchHome m_home;
    std::string m_kernel = test::writeStagedKernel(m_home);

private slots:
    void targetsAreListedAndShown()
    {
        VERIFY_CONTAINS(kscope({"targets"}).out, "NVIDIA H100 SXM");
        VERIFY_CONTAINS(kscope({"targets", "rngd"}).out, "one_flit(scalar, elements)");
        QCOMPARE(kscope({"targets", "h10"}).exitCode, 2);
    }

    void aTargetRemovesRowsAndWhyNamesEveryBrokenRule()
    {
        QCOMPARE(kscope({"count", m_kernel}).out, "12\n");
        QCOMPARE(kscope({"count", m_kernel, "--target", "t4"}).out, "8\n");
        const auto why = kscope({"why", example("rngd"), "--target", "rngd", "scalar=i4", "clusters=4", "slices=64",
                                 "result_slices=64", "fetch=15", "outer=64", "commit=2"});
        QCOMPARE(why.exitCode, 1);
        for (const char* part : {"cluster_size", "aligned_packet (switch)", "whole_bytes (switch)"})
            VERIFY_CONTAINS(why.out, part);
    }

    void aDeviceSuppliesItsOwnFigures()
    {
        const Target card = targetOf({.id = "cuda:0",
                                      .info = {.model = "Odd GPU",
                                               .capability = 86,
                                               .multiprocessors = 7,
                                               .sharedBytesPerBlock = 1000,
                                               .sharedBytesOptIn = 2000}});
        QCOMPARE(card.capability(), 86);
        QCOMPARE(card.figure("sm_count"), 7);
        QCOMPARE(card.figure("max_shared_per_block"), 2000);

        const auto real = kscope({"targets", "opencl:0"});
        QCOMPARE(real.exitCode, 0);
        VERIFY_CONTAINS(real.out, "max_block_threads");
        VERIFY_CONTAINS(kscope({"targets", "opencl:99"}).err, "no device opencl:99");
    }

    void compileReportsResourcesAndTwins()
    {
        SKIP_WITHOUT_NVRTC();
        const auto result = kscope({"compile", m_kernel, "--target", "a100", "--json"});
        QCOMPARE(result.exitCode, 0);
        const QList<QJsonObject> rows = objectsOf(result);
        QCOMPARE(rows.size(), 8);
        for (qsizetype row = 0; row < rows.size(); ++row) {
            const QJsonValue config = rows[row]["config"];
            const bool isLarge = config["floats"] == 10240;
            QCOMPARE(rows[row]["status"], "ok");
            QVERIFY(rows[row]["registers"].toInt() > 0);
            QCOMPARE(rows[row]["shared_bytes"], 4 * config["floats"].toInt());
            QCOMPARE(rows[row]["spill_bytes"], 0);
            QCOMPARE(rows[row]["occupancy"], isLarge ? 4 * config["block_x"].toInt() / 2048.0 : 1);
            QCOMPARE(rows[row]["limiter"].toString() == "shared", isLarge);
            QCOMPARE(rows[row]["waves"], 864 / (108 * rows[row]["cubes_per_sm"].toDouble()));
            QCOMPARE(rows[row]["same_as"], config["idle"] == 1 ? QJsonValue(rows[row - 1]["id"]) : QJsonValue());
        }
    }

    void compileFiltersSortsAndLists()
    {
        SKIP_WITHOUT_NVRTC();
        const auto rows = objectsOf(kscope({"compile", m_kernel, "--target", "a100", "--json", "--where", "idle == 0",
                                            "--where", "occupancy < 1", "--sort", "occupancy:desc"}));
        QCOMPARE(rows.size(), 2);
        QCOMPARE(rows[0]["occupancy"], 0.5);
        VERIFY_CONTAINS(kscope({"compile", m_kernel, "--target", "h100", "--show", "ptx"}).out, ".target sm_90");
        QCOMPARE(kscope({"compile", m_kernel, "--target", "a100", "--limit", "3"}).out.count("\nc1-"), 3);
    }

    void compileTellsWhatFailsAndWhatIsMissing()
    {
        SKIP_WITHOUT_NVRTC();
        const auto refused = kscope(
            {"compile", m_kernel, "--target", "t4", "--json", "--set", "dynamic=32768", "--where", "floats == 10240"});
        QCOMPARE(refused.exitCode, 1);
        QCOMPARE(objectsOf(refused).at(0)["status"], "refused");
        VERIFY_CONTAINS(objectsOf(refused).at(0)["message"].toString(), "73728 > 65536");

        const auto failed =
            kscope({"compile", m_kernel, "--target", "a100", "--json", "--set", "broken=1", "--limit", "1"});
        QCOMPARE(failed.exitCode, 1);
        QCOMPARE(objectsOf(failed).at(0)["status"], "compile-failed");
        QVERIFY(objectsOf(failed).at(0)["registers"].isNull());

        VERIFY_CONTAINS(kscope({"compile", m_kernel}).err, "such as h100");
        VERIFY_CONTAINS(kscope({"compile", example("rngd"), "--target", "h100"}).err, "no CUDA source");
    }

    void compileRefusesABlockPastTheLaunchBounds()
    {
        SKIP_WITHOUT_NVRTC();
        m_home.write("bounded.cu", "__global__ void __launch_bounds__(128, 2) k(int* ntid) { *ntid = blockDim.x; }");
        const auto spec = m_home.write("bounded.toml", R"(
            kernel = { name = "k", entry = "k", source = "bounded.cu" }
            dims.block_x.values = [128, 160])");
        const auto rows = objectsOf(kscope({"compile", spec, "--target", "h100", "--json"}));
        QCOMPARE(rows.at(0)["status"], "ok");
        QCOMPARE(rows.at(1)["status"], "refused");
        VERIFY_CONTAINS(rows.at(1)["message"].toString(), "160 > launch_bound = 128");
    }

    void aHeaderKeepsTheSourcesOwnValueOfAMacro()
    {
        SKIP_WITHOUT_NVRTC();
        m_home.write("clamp.cu", "#undef n\n#define n 4\n#include <cstdint>\n#include <kernelscope/portable.h>\n"
                                 "__global__ void k(int* x) { __shared__ int s[n]; s[x[0]] = 1; *x = s[x[1]]; }");
        const auto spec = m_home.write(
            "clamp.toml", "kernel = { name = 'k', entry = 'k', source = 'clamp.cu' }\ndims.n.values = [2]");
        QCOMPARE(objectsOf(kscope({"compile", spec, "--target", "h100", "--json"})).at(0)["shared_bytes"], 16);
    }

    void mappingConvertsComparesAndChecks()
    {
        const std::string file = m_home.path("mine é.pb");
        QCOMPARE(
            kscope({"mapping", "convert", "mlp", "--option", "block=2048,1", "--layout", "flat", "-o", file}).exitCode,
            0);
        const MappingFile expected{loadMapping("mlp").options.mapToThreads({2048, 1}), Layout::Flat, Encoding::Binary};
        QCOMPARE(readFile(file, mebibyte), encodeMapping(expected));
        VERIFY_CONTAINS(kscope({"mapping", "convert", file, "--to", "chain"}).out, ".mapToThreads({2048, 1})");

        const auto shown = kscope({"mapping", "show", file});
        QCOMPARE(shown.exitCode, 1);
        VERIFY_CONTAINS(shown.out, "2048 > 1024");
        QCOMPARE(kscope({"mapping", "diff", "mlp", file}).out.simplified(), "block 128 -> 2048, 1");
        VERIFY_CONTAINS(kscope({"mapping", "map", "pointwise", "--extents", "4000,64"}).out.simplified(),
                        "d0 4,000 32 125 100 2 0 d1 64 32 2 100 1 98 none 1 1 1 100 1 99");
        QCOMPARE(kscope({"mapping", "diff", file, file}).exitCode, 0);
        QCOMPARE(kscope({"mapping", "show", m_home.write("bad.pb", "\x08\xFF")}).exitCode, 2);
    }

    void aSpaceAroundOptionsExportsThemAgain()
    {
        const std::string file = example("mapping-transpose/options.pbtxt");
        const QString space = kscope({"mapping", "space", file, "--extents", "100,50"}).out;
        for (const char* name : {"fix_parameters", "outer_fusion", "shared_depth"})
            VERIFY_CONTAINS(space.simplified(), QString(name) + " export-only");
        QVERIFY(!space.simplified().contains("unroll export-only"));
        VERIFY_CONTAINS(QString(space).remove(','),
                        kscope({"count", file, "--set", "extents=100,50"}).out.trimmed() + " configs");

        std::vector<std::string> arguments{"mapping", "export", file, "--extents", "100,50"};
        for (const QString& word : space.section("themselves: ", 1).trimmed().split(' '))
            arguments.push_back(word.toStdString());
        QCOMPARE(kscope(arguments).out.toStdString(), readFile(file, mebibyte));
    }

    void aKernelRunsWithItsOptions()
    {
        const auto rows = objectsOf(kscope({"run", example("mapping-transpose"), "--device", "opencl:0", "--json",
                                            "--where", "tile_0 == 47 and tile_1 == 24"}));
        QCOMPARE(rows.size(), 2);
        for (const QJsonObject& row : rows)
            QVERIFY(row["status"] == "ok" && row["verified"].toBool());
    }
};

QTEST_GUILESS_MAIN(HardwareCommandsTest)
#include "tst_hardware.moc"
