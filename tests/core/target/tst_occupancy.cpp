#include "core/spec/toml_spec.h"
#include "core/target/occupancy.h"
#include "tests/support/fixtures.h"

using namespace ks;

class OccupancyTest : public QObject {
    Q_OBJECT

    test::ScratchHome m_home;

private slots:
    void init()
    {
        if (const std::string obstacle = occupancyObstacle(*loadTarget("h100"));
            obstacle.find("Toolkit") != obstacle.npos)
            QSKIP(obstacle.c_str());
    }

    void matchesWorkedCases()
    {
        struct Case {
            const char* target;
            CubeDemand demand;
            std::int64_t registers, shared, cubes;
            double fraction;
            const char* limiter;
        };
        const Case cases[] = {
            {"sm_75", {256, 32}, 8192, 0, 4, 1, "warps"},
            {"sm_75", {128, 64, 20000}, 8192, 20224, 3, 0.375, "shared"},
            {"sm_80", {256, 33}, 10240, 1024, 6, 0.75, "registers"},
            {"sm_80", {256, 154, 16384}, 40960, 17408, 1, 0.125, "registers"},
            {"sm_80", {1024, 65}, 73728, 1024, 0, 0, "registers"},
            {"sm_86", {1024, 32}, 32768, 1024, 1, 2.0 / 3, "warps"},
            {"sm_87", {96, 40}, 3840, 1024, 16, 1, "warps+registers+blocks"},
            {"sm_89", {128, 32, 25600}, 4096, 26624, 3, 0.25, "shared"},
            {"sm_90", {256, 64, 0, 102400, 1, false}, 16384, 103424, 0, 0, "shared"},
            {"sm_90", {256, 64, 0, 102400}, 16384, 103424, 2, 0.25, "shared"},
            {"sm_100", {64, 32, 0, 0, 4}, 2048, 1024, 16, 0.5, "barriers"},
            {"sm_120", {32, 16}, 512, 1024, 24, 0.5, "blocks+barriers"},
        };
        for (const Case& worked : cases) {
            const Occupancy found = occupancyOf(*loadTarget(worked.target), worked.demand);
            QCOMPARE(found.registersPerCube, worked.registers);
            QCOMPARE(found.sharedBytesPerCube, worked.shared);
            QCOMPARE(found.cubesPerSm, worked.cubes);
            QCOMPARE(found.fraction + 1, worked.fraction + 1);
            QCOMPARE(found.limiter.c_str(), worked.limiter);
            QVERIFY(!found.cubesPerWave);
        }
    }

    void absurdDemandsFitNowhere()
    {
        const auto target = loadTarget("a100");
        QCOMPARE(occupancyOf(*target, {.threads = 1025}).cubesPerSm, 0);
        QCOMPARE(occupancyOf(*target, {.threads = (1LL << 32) + 64}).cubesPerSm, 0);
        QCOMPARE(occupancyOf(*target, {.threads = 64, .dynamicSharedBytes = 1LL << 32}).cubesPerSm, 0);
    }

    void wavesFollowFromWhatIsKnownBeforeCompiling()
    {
        const KernelSpec spec = parseTomlSpec("[kernel]\nname = 'k'\n[dims.block_x]\nvalues = [256, 2048]\n"
                                              "[dims.kib]\nvalues = [0, 40]\n[model]\nsmem_bytes = 'kib * 1024'");
        QCOMPARE(cubesPerWave(*loadTarget("a100"), spec, {0, 0}), 108 * 8U);
        QCOMPARE(cubesPerWave(*loadTarget("a100"), spec, {0, 1}), 108 * 4U);
        QVERIFY(!cubesPerWave(*loadTarget("a100"), spec, {1, 0}));
        QVERIFY(!cubesPerWave(*loadTarget("sm_80"), spec, {0, 0}));
        QVERIFY(!cubesPerWave(*loadTarget("rngd"), spec, {0, 0}));
    }

    void curvesPassThroughTheConfig()
    {
        const auto target = loadTarget("rtx4090");
        const CubeDemand demand{128, 32, 25600};
        for (const auto& [axis, own] : {std::pair(OccupancyAxis::Threads, 128),
                                        {OccupancyAxis::Registers, 32},
                                        {OccupancyAxis::SharedBytes, 25600}}) {
            const std::vector<OccupancyPoint> curve = occupancyCurve(*target, demand, axis);
            const auto point = std::ranges::find(curve, own, &OccupancyPoint::demand);
            QVERIFY(point != curve.end());
            QCOMPARE(point->fraction, 0.25);
        }
    }

    void saysWhatATargetLacks()
    {
        VERIFY_CONTAINS(occupancyObstacle(*loadTarget("portable")).c_str(), "NVIDIA");
        VERIFY_CONTAINS(occupancyObstacle(parseTarget("base = 'cuda'\nconstants.capability = 8.0", "x.toml")).c_str(),
                        "threads_per_sm");
        VERIFY_CONTAINS(occupancyObstacle(parseTarget("base = 'h100'\nconstants.capability = 99.0", "x.toml")).c_str(),
                        "knows no device");
    }
};

QTEST_GUILESS_MAIN(OccupancyTest)
#include "tst_occupancy.moc"
