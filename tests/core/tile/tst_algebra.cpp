#include "core/spec/toml_spec.h"
#include "core/tile/loads.h"
#include "tests/support/fixtures.h"

using namespace ks;
using ks::test::errorOf;

namespace {

TileSpace space(std::string_view text)
{
    return TileSpace::parse(text);
}

using Counts = std::vector<std::uint64_t>;

} // namespace

class TestAlgebra : public QObject {
    Q_OBJECT

private slots:
    void aStepCoversEveryLoad()
    {
        const Cover narrow = coverOf(parseLoads(AxisNames{"k=8", "k=16,n=16", "k=16,n=2"}, ""));
        QCOMPARE(narrow.step, space("k=16,n=16"));
        QCOMPARE(narrow.counts, Counts({2, 1, 8}));
        const Cover deep = coverOf(parseLoads(AxisNames{"k=8", "scales:k=32,n=16", "k=16,n=2"}, ""));
        QCOMPARE(deep.step, space("k=32,n=16"));
        QCOMPARE(deep.counts, Counts({4, 1, 16}));
        QCOMPARE(covering(std::array{space("n=6"), space("k=3,n=4")}), space("n=12,k=3"));
    }

    void contractedExtentIsTheDepth()
    {
        const TileSpace output = space("m=8,n=8");
        QCOMPARE(space("m=8,k=4").contractedExtent(output), 4U);
        QCOMPARE(space("m=8,r=3,k=4").contractedExtent(output), 12U);
        QCOMPARE(output.contractedExtent(output), 1U);
        QCOMPARE(space("m=8,r=3,k=?").difference(output), AxisNames({"r", "k"}));
    }

    void contractionOrdersAgreeOrNot()
    {
        const TileSpace output = space("m=8,n=8");
        QVERIFY(contractionAgrees(space("m=8,r=3,k=4"), space("r=3,k=4,n=8"), output));
        QVERIFY(!contractionAgrees(space("m=8,r=3,k=4"), space("k=4,r=3,n=8"), output));
        QVERIFY(contractionAgrees(space("m=8,b=1,k=4"), space("k=4,n=8"), output));
    }

    void unitAxesContractOnlyWhenShared()
    {
        const TileSpace output = space("m=8");
        QCOMPARE(contracted(std::array{space("m=8,b=1,k=1"), space("k=1,d=?")}, output), AxisNames({"k", "d"}));
    }

    void mergingBroadcasts()
    {
        QCOMPARE(merge(std::array{space("a=1,b=?,c=4,d=1"), space("e=2,d=?,c=4,b=7,a=5")}),
                 space("a=5,b=?,c=4,d=?,e=2"));
        QCOMPARE(errorOf([] { merge(std::array{space("k=4"), space("k=8")}); }),
                 "the extents 4 and 8 along 'k' conflict");
    }

    void identityIsTheOrderedShape()
    {
        QVERIFY(space("m=2,n=3") != space("n=3,m=2"));
        QCOMPARE(space("m=2,n=3").withDynamic({"n"}), space("m=2,n=9").withDynamic({"n"}));
        QCOMPARE(space("m=2,n=3").allDynamic().text(), "m=?,n=?");
        QCOMPARE(space("m=2,n=3,k=?").subspace({"k", "m"}), space("k=?,m=2"));
    }

    void countsTilesCellsAndSlices()
    {
        const TileSpace box = space("m=10,n=?,k=12");
        QCOMPARE(box.count("m", 4), 3U);
        QCOMPARE(box.count("n", 4, 17), 5U);
        QCOMPARE(box.slicesAlong("n"), 120U);
        QCOMPARE(box.subspace({"m", "k"}).cells(), 120U);
        QCOMPARE(box.tiles(space("k=3,m=5")), 8U);
        QCOMPARE(box.wholeRun("k", 8), 4U);
    }

    void levelsCutDownToTheLeaf()
    {
        QCOMPARE(space("m=?,n=64,k=32").leaf(std::array{space("m=32,n=32"), space("m=8")}), space("m=8,n=32,k=32"));
    }

    void narrowingDropsInnerUnitAxes()
    {
        const TileSpace box = space("b=1,m=4,n=1");
        QVERIFY(box.narrowsTo(space("m=4,n=1")));
        QVERIFY(box.narrowsTo(box));
        QVERIFY(!box.narrowsTo(space("b=1,m=4")));
        QVERIFY(!box.narrowsTo(space("b=1,n=1")));
        QVERIFY(!box.narrowsTo(space("n=1,m=4")));
        QVERIFY(!box.narrowsTo(space("m=2,n=1")));
    }

    void aStepSumsWholeLines()
    {
        QCOMPARE(space("m=8,k=16").contractedPerStep({"k"}, 4), 4U);
        QCOMPARE(space("m=8,k=?").contractedPerStep({"k"}, 4), 4U);
        QCOMPARE(space("m=8,k=6").contractedPerStep({"k"}, 4), 1U);
        QCOMPARE(space("k=16,n=8").contractedPerStep({"k"}, 4), 1U);
    }

    void errorsNameTheAxisAndTheNumbers()
    {
        QCOMPARE(errorOf([] { space("k=16").tiles(space("k=5")); }), "5 along 'k' does not tile 16");
        QCOMPARE(errorOf([] { space("k=16").tiles(space("n=2")); }), "'n' is not an axis of k=16");
        VERIFY_CONTAINS(errorOf([] { space("k=16").withDynamic({"n"}); }), "'n' is not an axis");
        VERIFY_CONTAINS(errorOf([] { covering(std::array{space("k=?")}); }), "'k' of k=? is dynamic");
        VERIFY_CONTAINS(errorOf([] { covering(std::array{space("k=0")}); }), "'k' of k=0 is empty");
        VERIFY_CONTAINS(errorOf([] { covering(std::array{space("k=4294967311"), space("k=4294967357")}); }), "64-bit");
        VERIFY_CONTAINS(errorOf([] { space("k=?").count("k", 2); }), "dynamic");
        VERIFY_CONTAINS(errorOf([] { space("k=1,k=2"); }), "named twice");
        VERIFY_CONTAINS(errorOf([] { space("k=-2"); }), "whole number");
    }

    void readsASpecsLoads()
    {
        const KernelSpec spec = parseTomlSpec(R"(
            kernel.name = "loads"
            dims.vec.values = [2, 4]
            loads = [{ name = "a", axes = [{ name = "m", extent = 8 }, { name = "k", extent = "vec" }] },
                     { name = "b", axes = [{ name = "k", extent = "?" }, { name = "n", extent = 8 }] },
                     { name = "c", output = true, axes = [{ name = "m", extent = 8 }, { name = "n", extent = 8 }] }])");
        const LoadSet loads = loadsOf(spec, {1});
        QCOMPARE(loads.operands.front().space, space("m=8,k=4"));
        const Contraction contraction = contractionOf(loads);
        QCOMPARE(contraction.merged, space("m=8,k=?,n=8"));
        QCOMPARE(contraction.axes, AxisNames{"k"});
        QVERIFY(contraction.ordersAgree);
        VERIFY_CONTAINS(errorOf([&] { coverOf(loads); }), "kernel.toml:4");
    }
};

QTEST_GUILESS_MAIN(TestAlgebra)
#include "tst_algebra.moc"
