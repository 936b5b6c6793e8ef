#include "core/spec/toml_spec.h"
#include "core/tile/decode.h"
#include "core/tile/kernel_plan.h"
#include "core/tile/spec_plan.h"
#include "tests/core/tile/random_plan.h"
#include "tests/support/fixtures.h"

#include <map>

using namespace ks;
using ks::test::errorOf;

namespace {

constexpr int randomPlans = 1500;

std::string walkOf(const TilePlan& plan)
{
    const auto map = mapOf(plan);
    std::string text;
    for (std::uint64_t plane = 0; plane < map->launch().planes; ++plane) {
        const Take take = map->takeAt({plane});
        text += take.state == TakeState::Taken ? tileText(map->launch(), *take.tile) : "-";
    }
    std::erase(text, ' ');
    return text;
}

/// What going through every plane finds.
struct Walk {
    explicit Walk(const TileMap& map)
    {
        const TileLaunch& launch = map.launch();
        takenPerCube.resize(launch.cubes);
        for (std::uint64_t plane = 0; plane < launch.planes; ++plane) {
            const TileIndex tile = *map.takeAt({plane}).tile;
            (launch.contains(tile) ? holders : strays).emplace(tile, plane);
            takenPerCube[plane / launch.planesPerCube] += launch.contains(tile);
            if (!launch.contains(tile) && !firstMasked)
                firstMasked = plane;
            for (std::size_t axis = 0; axis < launch.rank(); ++axis) {
                if (tile[axis] >= static_cast<std::int64_t>(launch.tiles[axis]))
                    overruns.insert(launch.plan.axes[axis].name);
            }
        }
    }

    std::multimap<TileIndex, std::uint64_t> holders;
    std::multimap<TileIndex, std::uint64_t> strays;
    std::vector<std::uint64_t> takenPerCube;
    std::optional<std::uint64_t> firstMasked;
    std::set<std::string> overruns;
};

} // namespace

class TestPresets : public QObject {
    Q_OBJECT

private slots:
    void swizzlesWalkTheirStripsToAndFro()
    {
        QCOMPARE(walkOf({.axes = {{"M", 3}, {"N", 2}}}), "(0,0)(1,0)(2,0)(0,1)(1,1)(2,1)");
        QCOMPARE(walkOf({.axes = {{"M", 5}, {"N", 2}}, .order = BlockOrder::SwizzleRow, .width = 3}),
                 "(0,0)(1,0)(2,0)(2,1)(1,1)(0,1)(3,1)(4,1)(4,0)(3,0)");
        QCOMPARE(walkOf({.axes = {{"M", 2}, {"N", 3}}, .order = BlockOrder::SwizzleCol, .width = 2}),
                 "(0,0)(0,1)(1,1)(1,0)(1,2)(0,2)");
        QCOMPARE(walkOf({.axes = {{"M", 3, 1, 2}, {"N", 2, 1, 2}}}), "(0,0)(0,1)(1,0)(1,1)(2,0)(2,1)--");
    }

    void aSpillDividesTheCubesWhereItCan()
    {
        const auto columns = [](std::uint64_t count) { return TileLaunch({.axes = {{"N", count, 2}}}); };
        QCOMPARE(columns(2000).grid, Grid({1000, 1, 1}));
        QCOMPARE(columns(151'936).grid, Grid({37'984, 2, 1}));
        QVERIFY(columns(151'936).overruns().empty());
        QCOMPARE(columns(2 * 65'537).grid, Grid({65'535, 2, 1}));
        QCOMPARE(columns(2 * 65'537).overruns(), std::vector<std::string>{"N"});
    }

    void gridsHaveTheFewestRowsThatDivide()
    {
        for (std::uint64_t limit = 1; limit <= 24; ++limit) {
            for (std::uint64_t cubes = 1; cubes <= limit * limit; ++cubes) {
                Grid expected{limit, divideRoundingUp(cubes, limit), 1};
                for (std::uint64_t rows = limit; rows > 0; --rows)
                    expected = cubes % rows == 0 && cubes / rows <= limit ? Grid{cubes / rows, rows, 1} : expected;
                QCOMPARE(layOutGrid(cubes, limit), expected);
            }
        }
    }

    void eachTileHasOnePlaneAndTheInverseFindsIt()
    {
        std::mt19937 random(1);
        for (int i = 0; i < randomPlans; ++i) {
            const auto map = mapOf(test::randomPlan(random));
            const TileLaunch& launch = map->launch();
            const Walk walk(*map);
            QCOMPARE(walk.holders.size(), launch.tileCount);
            QVERIFY(!map->verdict().isFaulty());
            for (const auto& [tile, plane] : walk.holders)
                QCOMPARE(map->holdingOf(tile).first, Turn{plane});
            if (launch.tileCount == 0)
                continue;
            for (const auto& [place, plane] : walk.strays)
                QCOMPARE(map->strayAt(place), Turn{plane});
            const std::vector<std::string> overruns = launch.overruns();
            QCOMPARE(std::set(overruns.begin(), overruns.end()), walk.overruns);
        }
    }

    void anyGridAndBlockGetATrueVerdict()
    {
        std::mt19937 random(2);
        for (int i = 0; i < randomPlans; ++i) {
            TilePlan plan = test::randomPlan(random);
            const auto whole = mapOf(plan);
            plan.grid = {random() % 9, 1 + random() % 4, 1 + random() % 2};
            plan.cubeUnits = 1 + random() % 12;
            const auto map = mapOf(plan);
            const Walk walk(*map);
            const Verdict& verdict = map->verdict();
            QCOMPARE(verdict.missed.count, map->launch().tileCount - walk.holders.size());
            QCOMPARE(verdict.masked.count, walk.strays.size());
            QCOMPARE(verdict.masked.first.plane, walk.firstMasked.value_or(verdict.masked.first.plane));
            if (verdict.missed.count > 0)
                QVERIFY(map->launch().contains(verdict.missed.first) && !walk.holders.contains(verdict.missed.first));
            for (const auto& [tile, plane] : Walk(*whole).holders)
                QCOMPARE(map->holdingOf(tile).state == TileState::Once, walk.holders.contains(tile));
            for (std::uint64_t cube = 0; const std::uint64_t taken : walk.takenPerCube) {
                QCOMPARE(map->stateOf(cube) == CubeState::Spare, taken == 0);
                QCOMPARE(map->stateOf(cube++) == CubeState::Working, taken == map->launch().planesPerCube);
            }
        }
    }

    void aCopiedPlanReadsBackWithTheSameLaunch()
    {
        std::mt19937 random(3);
        for (int i = 0; i < 200; ++i) {
            const TilePlan plan = test::randomPlan(random);
            const TileLaunch launch(plan);
            const KernelSpec spec = parseTomlSpec("kernel.name = 'copy'\ndims.a.values = [1]\n" + tilingToml(plan));
            QCOMPARE(walkOf(planOf(borrowed(spec), {0})), walkOf(plan));
            QCOMPARE(kernelPlan(spec, {0}).grid, launch.grid);

            const ConfigEvaluator evaluator(spec, {0});
            QCOMPARE(evaluator.integer(gridOf(spec)[0]), launch.grid[0]);
            QCOMPARE(evaluator.integer(gridOf(spec)[1]), launch.grid[1]);
            QCOMPARE(evaluator.integer(blockOf(spec)[0]) * evaluator.integer(blockOf(spec)[1]), launch.cubeUnits);
        }
    }

    void dynamicAxesMaskWhereAnotherExtentCouldOverrun()
    {
        const auto overruns = [](PlanAxis first) {
            return TileLaunch({.axes = {std::move(first), {"N", 8}}}).overruns();
        };
        QVERIFY(overruns({"M", 8, 1, 2}).empty());
        QCOMPARE(overruns({"M", 8, 1, 2, true}), std::vector<std::string>({"M", "N"}));
        QCOMPARE(overruns({"M", 8, 1, 1, true}), std::vector<std::string>{"N"});
    }

    void countsPast32Bits()
    {
        TilePlan plan{.axes = {{"M", 2048}, {"N", 2048}, {"B", 1025}}};
        QCOMPARE(errorOf([&] { mapOf(plan); }),
                 "4,299,161,600 planes, 1 a cube, need 4,299,161,600 cubes; no grid of 65,535 × 65,535 holds them");
        plan.planesPerCube = 4;
        const auto map = mapOf(plan);
        QCOMPARE(map->launch().planes, 4'299'161'600U);
        QCOMPARE(map->takeAt({4'299'161'599}).tile, TileIndex({2047, 2047, 1024}));
        QCOMPARE(map->holdingOf({2047, 2047, 1024}).first, Turn{4'299'161'599});
        VERIFY_CONTAINS(warningsOf(map->launch()).front().c_str(), "too many for 32-bit indices");
        QCOMPARE(std::ranges::count(planMacros(map->launch(), Tracing::Off), "KS_NARROW_INDICES", &NamedValue::name),
                 0);
    }

    void refusesPlansThatMakeNoSense()
    {
        const auto refusal = [](const TilePlan& plan) { return errorOf([&] { mapOf(plan); }); };
        VERIFY_CONTAINS(refusal({.axes = {{"M", 4}}, .order = BlockOrder::SwizzleRow, .width = 0}), "width is 0");
        VERIFY_CONTAINS(refusal({.axes = {{"M", 4, 0}}}), "the tile along M is 0");
        VERIFY_CONTAINS(refusal({.axes = {{"M", 4}, {"M", 4}}}), "named twice");
        VERIFY_CONTAINS(refusal({.axes = {{"M", 1ULL << 40}, {"N", 1ULL << 40}}}), "64-bit");
        VERIFY_CONTAINS(refusal({.axes = {{"M", 4}}, .gridLimit = 0}), "grid limit");
        VERIFY_CONTAINS(refusal({}), "1 to 8 axes");
    }

    void aSwizzledWaveTouchesFewerRowsAndColumns()
    {
        TilePlan plan{.axes = {{"M", 64}, {"N", 64}}};
        QCOMPARE(footprintOf(*mapOf(plan), 64, 64), std::vector<std::uint64_t>({64, 1}));
        plan.order = BlockOrder::SwizzleRow;
        plan.width = 8;
        QCOMPARE(footprintOf(*mapOf(plan), 64, 64), std::vector<std::uint64_t>({8, 8}));
    }

    void decodesStepByStep()
    {
        const auto map = mapOf({.axes = {{"M", 50, 16, 2}, {"N", 64, 16, 2}}, .gridLimit = 2});
        std::string text;
        for (const auto& [label, step] : decodeOf(*map, parseTile(map->launch(), "(3, 2)")))
            text.append(label).append(": ").append(step).append("\n");
        QCOMPARE(text, "cube: 1 + 1 × 2 = 3\nplane: 3 × 4 + 2 = 14\nblock: 14 / 4 = 3 → (1, 1)\n"
                       "place: 14 % 4 = 2 → (1, 0)\ntile: (3, 2)\nelements: M 48–49 (ragged), N 32–47\n");
        VERIFY_CONTAINS(errorOf([&] { parseTile(map->launch(), "4,0"); }), "no M tile 4");
    }
};

QTEST_GUILESS_MAIN(TestPresets)
#include "tst_presets.moc"
