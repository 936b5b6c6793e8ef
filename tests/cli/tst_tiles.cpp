#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/base/sha256.h"
#include "core/run/compile/compile_service.h"
#include "core/run/job/unit_resolver.h"
#include "core/tile/tile_space.h"
#include "core/tile/tile_text.h"
#include "core/workspace/document.h"
#include "tests/core/tile/random_plan.h"
#include "tests/support/fixtures.h"

#include <nlohmann/json.hpp>

using namespace ks;
using ks::test::kscope;
using nlohmann::json;

namespace {

constexpr auto tracingKernel = R"(#include <kernelscope/portable.h>
#include <kernelscope/tile.h>
__global__ void walk(KS_TRACE_BUFFER trace)
{
    const ks_tile tile = ks_my_tile();
    KS_TRACE(trace, tile);
})";

std::string faultyExample()
{
    return resourceFolder() / "examples/faulty-swizzle";
}

json jsonOf(const test::ProgramResult& result)
{
    return json::parse(result.out.toStdString(), nullptr, false);
}

} // namespace

class TestTiles : public QObject {
    Q_OBJECT

    test::ScratchHome m_home;

    std::string writeSpec(const std::string& sections, const char* kernel = tracingKernel)
    {
        m_home.write("walk.cu", kernel);
        m_home.write("walk.cl", "#include \"walk.cu\"\n");
        return m_home.write("kernel.toml",
                            "kernel = { name = 'walk', entry = 'walk', source = ['walk.cu', 'walk.cl'] }\n"
                            "dims.width.values = [1]\nbench.args = [{ kind = 'trace' }]\n" +
                                sections);
    }

private slots:
    void matchesTheRecordedMaps()
    {
        SKIP_WITHOUT_CASES();
        for (const json& expected : json::parse(readFile(test::casesFolder() / "tile-maps.json", mebibyte))) {
            const std::string command = "map " + expected["arguments"].get<std::string>();
            const json found = jsonOf(kscope(splitAt(command + " --json", ' ')));
            for (const char* key :
                 {"tiles", "blocks", "grid", "planes_per_cube", "planes", "masked_planes", "overruns"})
                QVERIFY2(found.at(key).dump() == expected[key].dump(), (command + ": " + key).c_str());
            const std::string listing = kscope(splitAt(command + " --planes", ' ')).out.toStdString();
            QVERIFY2(sha256Hex(listing) == expected.value("listing_sha256", ""), command.c_str());
        }
    }

    void listsPlanesAndSummarises()
    {
        const auto listing = kscope({"map", "--extent", "M=3,N=1", "--block", "M=2", "--planes"});
        QCOMPARE(listing.out, "0\t0,0\n1\t1,0\n2\t2,0\n3\t-\n");
        QCOMPARE(listing.exitCode, 0);
        VERIFY_CONTAINS(kscope({"map", "--extent", "N=151936", "--tile", "N=2"}).out, "37,984 × 2 cubes");
        VERIFY_CONTAINS(kscope({"map", "--extent", "M=8,N=8", "--order", "swizzle-col:2", "--wave", "8"}).out,
                        "4 along M × 2 along N");
        VERIFY_CONTAINS(kscope({"map", "--extent", "M=8,N=8", "--at", "1,2"}).out, "17 × 1 + 0 = 17");
    }

    void badInputExitsWithTwo_data()
    {
        QTest::addColumn<QString>("message");
        const auto add = [](const char* command, const char* message) { QTest::newRow(command) << message; };
        add("map", "give a SPEC");
        add("map --extent M=4 --tile N=2", "unknown axis 'N'");
        add("map --extent M=4,N=4 --order swizzle-row:0", "width is 0");
        add("map --extent M=4 --order swizle-row:2", "did you mean 'swizzle-row'");
        add("map --extent M=4 --order swizzle-row", "WIDTH");
        add("map --extent M=4 --trace", "need a SPEC");
        add("map --extent M=4 --planes --json", "only one");
        add("map --extent M=2048,N=2048,B=1025", "4,299,161,600 planes");
        add("cover k=16 k=?", "dynamic");
        add("cover m=8,k=4 k=8 --output m=8", "4 and 8 along 'k'");
    }

    void badInputExitsWithTwo()
    {
        QFETCH(QString, message);
        const auto result = kscope(splitAt(QTest::currentDataTag(), ' '));
        VERIFY_CONTAINS(result.err, message);
        QCOMPARE(result.exitCode, 2);
    }

    void coversLoads()
    {
        QCOMPARE(kscope({"cover", "k=16,n=2", "k=16,n=16", "k=8"}).out, "k=16,n=16\n8\n1\n2\n");
        const auto permuted = kscope({"cover", "m=8,r=3,k=?", "k=4,r=3,n=8", "--output", "m=8,n=8"});
        QCOMPARE(permuted.out, "merged: m=8,r=3,k=?,n=8\ncontracted: r,k\norders: disagree\n");
        QCOMPARE(permuted.exitCode, 1);
        const std::string spec = writeSpec("loads = [{ name = 'a', axes = [{ name = 'k', extent = '6 * width' }] },\n"
                                           "         { name = 'b', axes = [{ name = 'k', extent = 4 }] }]");
        QCOMPARE(kscope({"cover", spec, "width=1"}).out, "k=12\n2\n3\n");
    }

    void theFaultyExamplePassesAt4096AndFailsAt4224()
    {
        QCOMPARE(kscope({"map", faultyExample(), "--set", "M=4096"}).exitCode, 0);
        const auto failing = kscope({"map", faultyExample(), "--smallest"});
        QCOMPARE(failing.exitCode, 1);
        VERIFY_CONTAINS(failing.out, "14 tiles, first (32, 2)");
        VERIFY_CONTAINS(failing.out, "M=128, N=256");
        QCOMPARE(kscope({"count", faultyExample(), "--where", "verdict == 'ok'"}).out, "3\n");
    }

    void theFaultyKernelDoesWhatItsMapSays()
    {
        const json trace =
            jsonOf(kscope({"map", faultyExample(), "--set", "N=256", "--trace", "--json", "--device", "opencl:0"}));
        QCOMPARE(trace.at("first_missed").dump(), "[32,1]");
        QCOMPARE(trace.at("off_plan").dump(), "0");
        for (const auto& [size, status] : {std::pair("M=4096", "ok"), std::pair("M=4224", "wrong")}) {
            const auto run = kscope({"run", faultyExample(), "--set", size, "--set", "N=256", "--where",
                                     "edge == 128 and group == 8", "--json", "--device", "opencl:0"});
            QCOMPARE(jsonOf(run).value("status", ""), status);
        }
    }

    void theHeaderGivesTheSameTilesInOpenCl()
    {
        std::vector<TilePlan> plans{{.axes = {{"M", 7}, {"N", 5, 1, 2}},
                                     .order = BlockOrder::SwizzleRow,
                                     .width = 3,
                                     .planesPerCube = 3,
                                     .gridLimit = 5},
                                    {.axes = {{"M", 3, 1, 2}, {"N", 7, 1, 1, true}, {"B", 2}},
                                     .order = BlockOrder::SwizzleCol,
                                     .width = 2,
                                     .scope = TileScope::Cube},
                                    {.axes = {{"M", 50}, {"N", 3}}, .scope = TileScope::Unit, .planesPerCube = 2}};
        for (std::mt19937 random(5); plans.size() < 7;)
            plans.push_back(test::randomPlan(random));
        for (const TilePlan& plan : plans) {
            const std::string spec = writeSpec(tilingToml(plan));
            const auto traced = kscope({"map", spec, "--trace", "--planes", "--device", "opencl:0"});
            QVERIFY2(traced.exitCode == 0, qPrintable(traced.err + tilingToml(plan).c_str()));
            QCOMPARE(traced.out, kscope({"map", spec, "--planes"}).out);
        }
    }

    void aKernelThatIgnoresItsPlanIsOffPlan()
    {
        const std::string spec = writeSpec("[tiling]\naxes = [{ name = 'M', extent = 4 }]", R"(
            #include <kernelscope/tile.h>
            __kernel void walk(KS_TRACE_BUFFER trace) { KS_TRACE_AT(trace, 3 - ks_plane(), 0, 0); })");
        const auto result = kscope({"map", spec, "--trace", "--device", "opencl:0"});
        VERIFY_CONTAINS(result.out, "Every tile has exactly one plane, 4 planes off plan");
        QCOMPARE(result.exitCode, 1);
    }

    void theHeaderCompilesUnderNvrtcAndTimedKernelsDoNotTrace()
    {
        if (!exists(programPath("kscope-cuda")))
            QSKIP("built without the CUDA Toolkit");
        const TilePlan plan{
            .axes = {{"M", 70}, {"N", 50, 1, 2}, {"B", 3}}, .order = BlockOrder::SwizzleRow, .width = 3};
        std::vector<CompileRequest> requests;
        for (const std::string& path : {writeSpec(tilingToml(plan)), faultyExample()}) {
            const auto spec = openDocument({path})->spec;
            for (const Tracing tracing : {Tracing::Off, Tracing::On})
                requests.push_back(
                    {UnitResolver(spec, "cuda").unit(Config(spec->dimensions.size()), tracing), 80, 0, {}, true});
        }
        CompileService().compile(requests, [](std::size_t index, const CompileOutcome& outcome) {
            QVERIFY2(outcome.status == Status::Ok, outcome.compiled.log.c_str());
            QVERIFY(!outcome.compiled.ptx.empty());
            QCOMPARE(outcome.compiled.ptx.find("%smid") != std::string::npos, index % 2 == 1);
            QCOMPARE(outcome.compiled.ptx.find(".local"), std::string::npos);
        });
    }
};

QTEST_GUILESS_MAIN(TestTiles)
#include "tst_tiles.moc"
