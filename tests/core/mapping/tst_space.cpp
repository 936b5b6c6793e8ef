#include "core/mapping/mapping_check.h"
#include "core/mapping/mapping_space.h"
#include "core/mapping/option_dimensions.h"
#include "core/space/row_source.h"
#include "core/spec/toml_spec.h"
#include "core/tile/tile_map.h"
#include "tests/support/fixtures.h"

#include <random>

using namespace ks;

namespace {

std::vector<Value> valuesNamed(const KernelSpec& spec, const char* name)
{
    return spec.dimensions.at(spec.dimensionIndex(name).value()).values;
}

} // namespace

class MappingSpaceTest : public QObject {
    Q_OBJECT

    test::ScratchHome m_home;

    std::shared_ptr<const KernelSpec> spaceAround(const MappingFile& mapping, const char* extents)
    {
        const std::vector<NamedValue> constants{{"extents", extents}};
        return std::make_shared<const KernelSpec>(
            readMappingSpace(m_home.write("o.pb", encodeMapping(mapping)), constants));
    }

    KernelSpec kernelWith(const MappingOptions& options, const std::string& rest)
    {
        m_home.write("o.pbtxt", encodeMapping({options}));
        KernelSpec spec = parseTomlSpec("kernel.name = 'k'\nconstants.N = 100\n[mapping]\noptions = 'o.pbtxt'\n" + rest,
                                        m_home.path("kernel.toml"));
        applyMapping(spec);
        return spec;
    }

private slots:
    void sizesFollowTheExtents()
    {
        QCOMPARE(tuningSizes({}), SizeList({1, 2, 4, 8, 16, 32, 64, 128, 256}));
        QCOMPARE(tuningSizes({300, 1}),
                 SizeList({1, 2, 3, 4, 5, 8, 10, 16, 19, 32, 38, 64, 75, 128, 150, 256, 300, 512}));
    }

    void theCountMatchesTheRanges()
    {
        const SizeList sizes = tuningSizes({100, 7});
        const std::uint64_t n = sizes.size();
        std::uint64_t blocks = 0;
        const auto valid = [](std::uint64_t threads) { return threads >= 32 && threads <= 512; };
        for (const std::uint64_t x : sizes) {
            blocks += valid(x);
            for (const std::uint64_t y : sizes) {
                blocks += valid(x * y);
                blocks += std::ranges::count_if(sizes, [&](std::uint64_t z) { return z <= 64 && valid(x * y * z); });
            }
        }
        const auto lists = [](std::uint64_t values) { return values + values * values + values * values * values; };
        const Count common = Count(blocks) * lists(n) * 3 * 3 * 32;

        const auto flat = spaceAround({.layout = Layout::Flat}, "100,7");
        QCOMPARE(indexRows(flat, flat->constraints)->count(), common * lists(n) * 9);
        const auto split = spaceAround({}, "100x7");
        QCOMPARE(indexRows(split, split->constraints)->count(), common * lists(n + 1) * 6 * 2 * 11 * 8);
    }

    void optionsAreAConfigOfTheirSpace()
    {
        MappingOptions odd = MappingOptions().tile(0, 3, 0, 5, 9).mapToThreads({33, 1}).unroll(7).maxSharedMemory(99);
        MappingOptions bare = MappingOptions().tile({}).outerScheduleAllowSkewing(true);
        bare.unrollLimit.reset();
        for (const MappingOptions& options : {MappingOptions(), odd, bare, loadMapping("pointwise").options}) {
            for (const Layout layout : {Layout::Flat, Layout::Split}) {
                const auto space = spaceAround({options, layout}, "1000");
                const Config own = configOfOptions(*space, {options, layout});
                QVERIFY(indexRows(space, space->constraints)->rowOf(own));
                QCOMPARE(mappingOf(*space, own), MappingFile(options, layout));
            }
        }
    }

    void eachConfigExportsAsOptionsOfItsOwn()
    {
        const auto space = spaceAround({}, "48, 20");
        const Rows rows = indexRows(space, space->constraints);
        std::mt19937_64 random(6);
        for (int round = 0; round < 100; ++round) {
            const Config config = rows->at(random() % rows->count().clamped());
            const MappingFile exported = mappingOf(*space, config);
            const auto around = spaceAround(exported, "48, 20");
            QCOMPARE(configText(*around, configOfOptions(*around, exported)), configText(*space, config));
            spaceAround({}, "48, 20");
        }
    }

    void cubesTakeTilesCyclically()
    {
        std::mt19937_64 random(6);
        const auto sizes = [&random](std::size_t count, std::uint64_t least, std::uint64_t most) {
            SizeList list(count);
            std::ranges::generate(list, [&] { return least + random() % (most - least + 1); });
            return list;
        };
        for (int round = 0; round < 60; ++round) {
            const SizeList extents = sizes(1 + random() % 4, 1, 9);
            const MappingOptions options =
                MappingOptions().tile(sizes(random() % 5, 0, 3)).mapToBlocks(sizes(1 + random() % 3, 1, 4));
            const auto map = mapOf(planOfMapping({options}, extents));
            const TileLaunch& launch = map->launch();
            QVERIFY(!map->verdict().isFaulty());
            for (std::size_t axis = 0; axis < extents.size(); ++axis) {
                const std::uint64_t tile = axis < options.tiling.sizes.size() ? options.tiling.sizes[axis] : 0;
                QCOMPARE(launch.tiles[axis], tile == 0 ? 1 : divideRoundingUp(extents[axis], tile));
            }
            for (std::uint64_t number = 0; number < launch.tileCount; ++number) {
                const TileIndex tile = launch.tileAt(number);
                const Grid cube = launch.cubeAt(map->holdingOf(tile).first.value().plane);
                for (std::size_t axis = 0; axis < cube.size(); ++axis)
                    QCOMPARE(cube[axis], tile[axis] % options.grid[axis]);
            }
        }
    }

    void theCheckTellsRulesFromTuningRanges()
    {
        const auto check = [](const MappingOptions& options) {
            return checkMapping({options}, *loadTarget(defaultMappingTarget));
        };
        QVERIFY(check({}).holds() && check({}).notes.empty());
        const MappingCheck single = check(loadMapping("single-thread").options);
        QVERIFY(single.holds() && single.notes.size() == 1);
        const QString broken = check(MappingOptions().mapToThreads(32, 1, 65).mapToBlocks(0, 70000)).summary().c_str();
        for (const char* part : {"block_threads", "2080", "block_z", "grid_x", "70000"})
            VERIFY_CONTAINS(broken, part);
    }

    void aKernelSweepsOnlyWhatItNames()
    {
        const MappingOptions options = MappingOptions().tile(8).mapToBlocks(5).outerScheduleFusionStrategy("Min");
        const KernelSpec spec =
            kernelWith(options, "extents = ['N', 3]\nsweep = ['tile_0', 'unroll']\n"
                                "[dims.block_z]\nvalues = [1, 2]\n[derived]\narea = 'tile_0 * tile_1'");
        QCOMPARE(valuesNamed(spec, "tile_0").size(), tuningSizes({100, 3}).size());
        QCOMPARE(valuesNamed(spec, "tile_1"), std::vector<Value>{0});
        QCOMPARE(valuesNamed(spec, "grid_x"), std::vector<Value>{5});
        QVERIFY(!spec.dimensionIndex("outer_fusion") && !spec.dimensionIndex("shared_depth"));

        const Config config = parseConfig(spec, std::vector<std::string>{"tile_0=25", "unroll=4", "block_z=2"});
        QCOMPARE(mappingOf(spec, config).options, MappingOptions(options).tile(25).unroll(4).mapToThreads(32, 8, 2));
    }

    void exportOnlyOptionsAreNeverSwept()
    {
        for (const Option& option : optionTable()) {
            const QString error = test::errorOf([&] { kernelWith({}, "sweep = ['" + option.name + "']"); });
            QCOMPARE(error.contains("kernel.toml:3: '") && error.contains("export-only"), option.isExportOnly);
        }
        VERIFY_CONTAINS(test::errorOf([&] { kernelWith({}, "sweep = ['tiles']"); }), "did you mean 'tile'");
    }

    void badExtentsAreRefused()
    {
        for (const char* extents : {"0", "", "1,2,3,4,5,6,7,8,9", "1.5", "18446744073709551615"})
            QVERIFY2(!test::errorOf([&] { spaceAround({}, extents); }).isEmpty(), extents);
        VERIFY_CONTAINS(test::errorOf([&] { kernelWith({}, "extents = ['N - 100']"); }), "kernel.toml:5: an extent");
        VERIFY_CONTAINS(test::errorOf([&] { spaceAround({MappingOptions().tile(UINT64_MAX)}, "8"); }), "2^63");
    }
};

QTEST_GUILESS_MAIN(MappingSpaceTest)
#include "tst_space.moc"
