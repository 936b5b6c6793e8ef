#include "core/spec/toml_spec.h"
#include "core/tile/smallest_failure.h"
#include "core/tile/spec_plan.h"
#include "core/tile/tile_columns.h"
#include "core/tile/tile_text.h"
#include "core/tile/trace_map.h"
#include "tests/support/fixtures.h"

#include <fmt/core.h>

#include <cstring>
#include <map>
#include <random>

using namespace ks;
using ks::test::errorOf;

namespace {

std::shared_ptr<const KernelSpec> specOf(const std::string& sections)
{
    return std::make_shared<KernelSpec>(parseTomlSpec("kernel.name = 'own'\ndims.g.values = [4, 2, 0]\n" + sections));
}

std::shared_ptr<const TileMap> firstMap(const std::string& sections)
{
    return mapOf(planOf(specOf(sections), {0}));
}

const std::string groupedByFour = R"([tiling]
order = "custom"
cubes = 18
planes_per_cube = 1
axes = [{ name = "M", extent = 6, index = "cube / 12 * 4 + cube % 4" },
        { name = "N", extent = 3, index = "cube % 12 / 4" }]
)";

const std::string groupedByConstants = R"toml([constants]
M = 4096
N = 512
[tiling]
order = "custom"
cubes = "ceil_div(M, 128) * ceil_div(N, 128)"
axes = [{ name = "M", extent = "M", tile = 128, index = "cube / (g * tiles_N) * g + cube % g" },
        { name = "N", extent = "N", tile = 128, index = "cube % (g * tiles_N) / g" }]
)toml";

/// Each record is a plane, an SM, a time and a tile's two indices.
std::string traceOf(const TileMap& planned, const std::vector<std::array<std::int64_t, 5>>& records)
{
    std::string bytes(traceBytes(planned.launch()), '\0');
    const std::uint64_t count = records.size();
    std::memcpy(bytes.data(), &count, sizeof count);
    std::ranges::copy(std::as_bytes(std::span(records)), reinterpret_cast<std::byte*>(bytes.data()) + sizeof count);
    return bytes;
}

} // namespace

class TestOwnMappings : public QObject {
    Q_OBJECT

private slots:
    void findsMissedTilesAndPlanesOutOfRange()
    {
        const auto map = firstMap(groupedByFour);
        QCOMPARE(verdictText(*map), "2 tiles missed, 2 planes out of range");
        QCOMPARE(map->verdict().missed.first, TileIndex({4, 2}));
        QCOMPARE(map->holdingOf({5, 2}).state, TileState::Missed);
        QCOMPARE(map->verdict().outOfRange.first, Turn{14});
        QCOMPARE(map->strayAt({7, 0}), Turn{15});
        QCOMPARE(map->reachAlong(0), IndexRange({0, 8}));
        QCOMPARE(map->stateOf(14), CubeState::OutOfRange);
    }

    void aGuardMasksButDoesNotMend()
    {
        const auto map = firstMap(groupedByFour + "guard = 'index_M < 6'");
        QCOMPARE(verdictWord(map->verdict()), "missed");
        QCOMPARE(map->verdict().masked.count, 2U);
        QCOMPARE(map->verdict().masked.first, Turn{14});
    }

    void agreesWithPlainLoops()
    {
        std::mt19937 random(4);
        for (int i = 0; i < 150; ++i) {
            const auto from = [&random](int low, int high) {
                return low + static_cast<int>(random() % (high - low + 1));
            };
            const int columns = from(1, 40), rows = from(1, 30), steps = from(1, 4), planes = from(1, 3);
            const int x = from(1, 9), y = from(1, 5), z = from(1, 3), factor = from(1, 7), modulo = from(2, 9);
            const auto map = firstMap(fmt::format(R"toml(
                bench = {{ grid_x = {}, grid_y = {}, grid_z = {} }}
                [tiling]
                order = "custom"
                steps = {}
                planes_per_cube = {}
                guard = "(index_A + cube) % {} != 0"
                axes = [{{ name = "A", extent = {}, index = "(plane * {} + step) % (tiles_A + 2) - 1" }},
                        {{ name = "B", extent = {}, index = "cube_x + cube_y * grid_z + cube_z * plane_in_cube" }}])toml",
                                                  x, y, z, steps, planes, modulo, columns, factor, rows));
            std::map<TileIndex, std::vector<Turn>> holders;
            std::uint64_t masked = 0;
            std::uint64_t outOfRange = 0;
            for (int turn = 0; turn < x * y * z * planes * steps; ++turn) {
                const int plane = turn / steps, cube = plane / planes;
                const int a = (plane * factor + turn % steps) % (columns + 2) - 1;
                const int b = cube % x + cube / x % y * z + cube / x / y * (plane % planes);
                if ((a + cube) % modulo == 0)
                    ++masked;
                else if (a < 0 || a >= columns || b >= rows)
                    ++outOfRange;
                else
                    holders[{a, b}].push_back({std::uint64_t(plane), std::uint64_t(turn % steps)});
            }
            QCOMPARE(map->verdict().masked.count, masked);
            QCOMPARE(map->verdict().outOfRange.count, outOfRange);
            QCOMPARE(map->verdict().missed.count, columns * rows - holders.size());
            QCOMPARE(map->verdict().repeated.count,
                     std::ranges::count_if(holders, [](const auto& held) { return held.second.size() > 1; }));
            for (const auto& [tile, turns] : holders) {
                QCOMPARE(map->holdingOf(tile).first, turns[0]);
                QCOMPARE(map->holdingOf(tile).second, turns.size() > 1 ? std::optional(turns[1]) : std::nullopt);
                QCOMPARE(map->takeAt(turns.back()).tile, tile);
            }
        }
    }

    void aFormulaThatErrsNamesThePlaneUnlessGuarded()
    {
        const std::string tiling = "[tiling]\norder = 'custom'\ncubes = 3000\n"
                                   "axes = [{ name = 'M', extent = 9, index = '8 / (cube - 2500)' }]\n";
        const QString error = errorOf([&] { firstMap(tiling); });
        VERIFY_CONTAINS(error, "kernel.toml:6");
        VERIFY_CONTAINS(error, "(plane 2500, step 0)");
        QCOMPARE(firstMap(tiling + "guard = 'cube != 2500'")->verdict().masked.count, 1U);
    }

    void checksNamesWhenTheSpecOpens()
    {
        const auto mistake = [](const std::string& tiling) {
            return errorOf([&] { checkTiling(*specOf("[tiling]\n" + tiling)); });
        };
        const std::string axis = "axes = [{ name = 'M', extent = 9, index = 'cubee' }]\n";
        VERIFY_CONTAINS(mistake(axis + "order = 'custom'"), "did you mean 'cube'");
        VERIFY_CONTAINS(mistake(axis), "add order = \"custom\"");
        VERIFY_CONTAINS(mistake("order = 'custom'\naxes = [{ name = 'M', extent = 9 }]"), "'M' needs an index");
        VERIFY_CONTAINS(mistake("order = 'g'\naxes = [{ name = 'M', extent = 9 }]"), "unknown order '4'");
    }

    void refusesWhatIsTooLargeToCheck()
    {
        VERIFY_CONTAINS(
            errorOf([] {
                firstMap("[tiling]\norder = 'custom'\naxes = [{ name = 'M', extent = 3000000000, index = 'cube' }]");
            }),
            "up to 2,147,483,648 tiles");
    }

    void stopsWhenCancelled()
    {
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 mapOf(planOf(specOf(groupedByFour), {0}), MapDetail::Holders, {stop.get_token()}));
    }

    void columnsJudgeEachConfig()
    {
        const auto spec = specOf(groupedByFour.substr(0, groupedByFour.find("axes")) + R"toml(guard = "index_M < 6"
            axes = [{ name = "M", extent = 6, index = "cube / (3 * g) * g + cube % g" },
                    { name = "N", extent = 3, index = "cube % (3 * g) / g" }])toml");
        std::map<std::string, Column> columns;
        for (const Column& column : tileColumns(spec))
            columns[column.name] = column;
        QCOMPARE(toText(*columns.at("verdict").value({0})), "missed");
        QCOMPARE(toText(*columns.at("verdict").value({1})), "ok");
        QCOMPARE(toText(*columns.at("verdict").value({2})), "invalid");
        QCOMPARE(toNumber(*columns.at("masked_share").value({0})), 2.0 / 18);
        QCOMPARE(toText(*columns.at("grid").value({0})), "18x1x1");
        QCOMPARE(toText(*columns.at("cubes").value({0})), "18");
    }

    void aSpecsGridAndBlockWin()
    {
        const std::string tiling = "[tiling]\nplanes_per_cube = 4\naxes = [{ name = 'M', extent = 100 }]\n";
        QCOMPARE(firstMap(tiling + "[bench]\ngrid_x = 24")->verdict().missed.first, TileIndex{96});
        QCOMPARE(firstMap(tiling + "[bench]\nblock_x = 64")->verdict().missed.count, 50U);
        QCOMPARE(firstMap(tiling + "[bench]\nblock_x = 256")->verdict().masked.count, 100U);
        VERIFY_CONTAINS(errorOf([&] { firstMap(tiling + "order = 'swizzle-row'"); }), "needs a width");
        QCOMPARE(firstMap("[bench]\ngrid_x = 'g'\ngrid_y = 3")->launch().tiles, std::vector<std::uint64_t>({4, 3}));
    }

    void findsTheSmallestFailure()
    {
        QVERIFY(!firstMap(groupedByConstants)->verdict().isFaulty());
        QCOMPARE(describe(findSmallestFailure(*specOf(groupedByConstants), {0})),
                 "Smallest failing size: M=128, N=256 (1 tile missed, 1 plane out of range)");
        const auto constrained = specOf(groupedByConstants + "[constraints]\nexprs = ['M >= 4096']");
        VERIFY_CONTAINS(describe(findSmallestFailure(*constrained, {0})).c_str(), "M=4224, N=256");
        VERIFY_CONTAINS(describe(findSmallestFailure(*specOf(groupedByFour), {0})).c_str(), "M=1, N=2");
    }

    void theSearchTriesRaggedExtentsToo()
    {
        const std::string sections = "constants.M = 64\n[tiling]\naxes = [{ name = 'M', extent = 'M', tile = 16 }]\n";
        QVERIFY(!findSmallestFailure(*specOf(sections), {0}).smallest);
        QCOMPARE(describe(findSmallestFailure(*specOf(sections + "[bench]\ngrid_x = 'max(M / 16, 1)'"), {0})),
                 "Smallest failing size: M=17 (1 tile missed)");
    }

    void aTraceIsJudgedAndComparedWithItsPlan()
    {
        const auto planned = mapOf({.axes = {{"M", 2}, {"N", 2}}});
        const TraceMap trace(
            planned,
            traceOf(*planned, {{3, 7, 1500, 0, 0}, {0, 2, 1000, 0, 0}, {1, 2, 1010, 1, 0}, {3, 7, 1600, -1, 1}}));
        QCOMPARE(verdictText(trace), "2 tiles missed, 1 tile repeated, 1 plane out of range, 2 planes off plan");
        QCOMPARE(trace.verdict().masked.first, Turn{2});
        QCOMPARE(trace.verdict().outOfRange.first, Turn({3, 1}));
        QCOMPARE(trace.departures().first, Turn{2});
        QCOMPARE(trace.stampOf({3, 0})->nanoseconds, 500U);
        QCOMPARE(trace.lastStamp()->sm, 7U);

        const auto refusal = [&](const std::string& bytes) { return errorOf([&] { TraceMap(planned, bytes); }); };
        VERIFY_CONTAINS(refusal(traceOf(*planned, {})), "KS_TRACE");
        VERIFY_CONTAINS(refusal(traceOf(*planned, {{9, 0, 0, 0, 0}})), "plane 9");
        VERIFY_CONTAINS(refusal(std::string(traceBytes(planned->launch()), '\1')), "has room for");
        VERIFY_CONTAINS(refusal("short"), "not of this plan");
        VERIFY_CONTAINS(errorOf([] { traceBytes(TileLaunch({.axes = {{"M", 1 << 22}}})); }), "trace a smaller problem");
    }
};

QTEST_GUILESS_MAIN(TestOwnMappings)
#include "tst_own_mappings.moc"
