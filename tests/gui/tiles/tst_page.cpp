#include "app/gui/common/banner.h"
#include "app/gui/tiles/cube_canvas.h"
#include "app/gui/tiles/grid_canvas.h"
#include "app/gui/tiles/legend.h"
#include "app/gui/tiles/picture_file.h"
#include "app/gui/tiles/plan_view.h"
#include "app/gui/tiles/tile_canvas.h"
#include "app/gui/tiles/tiles_page.h"
#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/target/occupancy.h"
#include "core/workspace/profiler.h"
#include "core/workspace/workspace.h"
#include "tests/support/fixtures.h"

#include <QApplication>
#include <QClipboard>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QTextBrowser>
#include <QToolButton>

using namespace ks;
using namespace ks::gui;

namespace {

constexpr int patience = 120'000;

/// The page in a window of its smallest intended size, and a user's hands.
struct Desk {
    Desk()
    {
        page.resize(760, 560);
        page.show();
        settle();
    }

    void settle()
    {
        QVERIFY(QTest::qWaitFor([this] { return !workspace.isBusy() && !page.isBusy(); }, patience));
        QCoreApplication::processEvents();
    }

    void open(const OpenRequest& request)
    {
        workspace.open(request);
        settle();
    }

    template <typename T>
    QList<T*> all(const QString& name = {})
    {
        QList<T*> found = page.findChildren<T*>(name);
        found.removeIf([](const QWidget* widget) { return !widget->isVisible(); });
        return found;
    }

    template <typename T>
    T* the(const QString& name = {})
    {
        return all<T>(name).at(0);
    }

    void press(const QString& button)
    {
        QTest::mouseClick(the<QToolButton>(button), Qt::LeftButton);
        settle();
    }

    void type(const QString& field, const QString& text)
    {
        auto* widget = the<QWidget>(field);
        QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(widget, text);
        QTest::keyClick(widget, Qt::Key_Return);
        settle();
    }

    void click(CellCanvas* canvas, CellPosition cell)
    {
        QTest::mouseClick(canvas, Qt::LeftButton, {}, canvas->view().boxOf(cell).center().toPoint());
    }

    QRgb colorAt(CellCanvas* canvas, CellPosition cell)
    {
        const QRectF box = canvas->view().boxOf(cell);
        return canvas->grab().toImage().pixel(QPointF(box.center().x(), box.bottom() - 3).toPoint());
    }

    MapState& state() { return the<PlanView>()->state(); }
    QString verdict() { return the<Banner>("verdict")->text(); }
    QString decode() { return the<QTextBrowser>("decode")->toPlainText(); }

    Workspace workspace;
    Profiler profiler{workspace};
    TilesPage page{workspace, profiler};
};

OpenRequest faultyExample()
{
    return {resourceFolder() / "examples/faulty-swizzle"};
}

} // namespace

class TestTilesPage : public QObject {
    Q_OBJECT

    test::ScratchHome m_home;

private slots:
    void initTestCase() { applyTheme(Theme::Light); }

    void theThreePicturesFollowEachOther()
    {
        Desk desk;
        QCOMPARE(desk.page.size(), QSize(760, 560));
        desk.click(desk.the<TileCanvas>(), {3, 2});
        QCOMPARE(desk.state().picked().turn, Turn{26});
        QCOMPARE(desk.the<CubeCanvas>()->title(), "Cube 6");
        VERIFY_CONTAINS(desk.decode(), "26 / 4 = 6 → (1, 1), strip 0");

        desk.click(desk.the<CubeCanvas>(), {1, 0});
        QCOMPARE(desk.state().picked().tile, TileIndex({2, 3}));
        desk.click(desk.the<GridCanvas>(), {2, 0});
        QCOMPARE(desk.state().picked().tile, TileIndex({4, 0}));
        QTest::keyClick(desk.the<TileCanvas>(), Qt::Key_Down);
        QCOMPARE(desk.state().picked().turn, Turn{9});

        auto* tiles = desk.the<TileCanvas>();
        QTest::mouseMove(desk.page.windowHandle(),
                         tiles->mapTo(&desk.page, tiles->view().boxOf({31, 0}).center().toPoint()));
        QTRY_VERIFY(desk.decode().contains("(31, 0), masked"));
        QCOMPARE(desk.state().picked().turn, Turn{9});
    }

    void theSandboxEditsLiveAndCopiesOut()
    {
        Desk desk;
        desk.type("Extent 0", "4096");
        QCOMPARE(desk.state().map()->launch().tiles.front(), 64U);
        desk.type("Grid limit", "17");
        VERIFY_CONTAINS(desk.the<GridCanvas>()->subtitle(), "16 × 16");
        desk.press("Copy [tiling]");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "extent = 4096, tile = 64, block = 2");
        desk.type("Grid limit", "3");
        VERIFY_CONTAINS(desk.verdict(), "no grid of 3 × 3 holds them");
        QVERIFY(!desk.page.grab().isNull());
    }

    void twoPlansShareTheirWaveAndTile()
    {
        Desk desk;
        desk.press("Side by side");
        desk.type("Cubes a wave", "16");
        QTest::keyClick(desk.the<QSlider>(), Qt::Key_Right);
        desk.settle();
        QCOMPARE(desk.all<QLabel>("footprint")[0]->text(), "Wave 1 of 8 touches 8 along M × 8 along N");
        QCOMPARE(desk.all<QLabel>("footprint")[1]->text(), "Wave 1 of 8 touches 31 along M × 2 along N");
        desk.click(desk.the<TileCanvas>(), {9, 5});
        QCOMPARE(desk.all<PlanView>()[1]->state().picked().tile, TileIndex({9, 5}));

        desk.press("Edit B");
        desk.type("Tile 1", "128");
        QCOMPARE(desk.all<PlanView>()[0]->state().map()->launch().tiles.back(), 16U);
        QCOMPARE(desk.all<PlanView>()[1]->state().map()->launch().tiles.back(), 8U);
    }

    void playingGoesThroughEveryWave()
    {
        Desk desk;
        desk.type("Cubes a wave", "64");
        std::vector<std::optional<std::uint64_t>> waves;
        connect(&desk.state(), &MapState::styleChanged, this, [&] { waves.push_back(desk.state().wave()); });
        desk.press("Play the launch wave by wave");
        QTRY_COMPARE_WITH_TIMEOUT(waves, decltype(waves)({0, 1, std::nullopt}), patience);
    }

    void goesToATileAmongABillionAndSlices()
    {
        Desk desk;
        desk.type("Extent 0", "1000000");
        desk.type("Extent 1", "1000000");
        desk.press("Add an axis");
        auto* tiles = desk.the<TileCanvas>();
        QVERIFY(tiles->view().cellSize().width() < 0.1);
        desk.type("goTo", "12345, 678, 3");
        QCOMPARE(desk.state().slice().at[2], 3);
        QVERIFY(tiles->view().visible().contains({12345, 678}));
        QVERIFY(tiles->view().cellSize().width() > 10);
        VERIFY_CONTAINS(desk.verdict(), "32-bit");

        const Spot spot = desk.state().picked();
        desk.type("goTo", "0");
        desk.type("goTo", QString("plane %1").arg(spot.turn->plane));
        QCOMPARE(desk.state().picked(), spot);

        const std::int64_t left = tiles->view().visible().columns.begin;
        QTest::mousePress(tiles, Qt::LeftButton, {}, {300, 150});
        QTest::mouseMove(tiles, {120, 150});
        QTest::mouseRelease(tiles, Qt::LeftButton, {}, {120, 150});
        QCOMPARE(tiles->view().visible().columns.begin, left + 10);
        QCOMPARE(desk.state().picked(), spot);
        QTest::keyClick(tiles, Qt::Key_0);
        QVERIFY(!tiles->view().isZoomed());
    }

    void opensOnTheFirstBadTileAndFollowsTheConfig()
    {
        Desk desk;
        desk.open(faultyExample());
        VERIFY_CONTAINS(desk.verdict(), "14 tiles, first (32, 2)");
        VERIFY_CONTAINS(desk.decode(), "(32, 2), missed");
        QVERIFY(desk.the<MapLegend>()->labels().contains("missed"));
        QCOMPARE(desk.colorAt(desk.the<TileCanvas>(), {32, 9}),
                 patternedCell(Pattern::Missed, desk.page.palette()).color);
        desk.press("Next finding");
        VERIFY_CONTAINS(desk.decode(), "false: index_M < tiles_M");

        desk.press("Smallest failure");
        VERIFY_CONTAINS(desk.the<Banner>("notice")->text(), "M=128, N=256");
        QCOMPARE(desk.state().map()->launch().tileCount, 2U);

        desk.workspace.setCurrentConfig({0, 3});
        desk.settle();
        VERIFY_CONTAINS(desk.verdict(), "Every tile has exactly one cube");
        QVERIFY(!desk.the<QToolButton>("Smallest failure")->isChecked());
        desk.press("To sandbox");
        QCOMPARE(desk.the<QDoubleSpinBox>("Extent 0")->value(), 4224);
    }

    void tracesTheRealKernel()
    {
        Desk desk;
        desk.profiler.setOptions({.devices = {"opencl:0"}});
        OpenRequest request = faultyExample();
        request.constants = {{"N", std::int64_t{256}}};
        desk.open(request);
        desk.press("Trace");
        QVERIFY(desk.state().trace());
        VERIFY_CONTAINS(desk.verdict(), "1 tile, first (32, 1)");
        VERIFY_CONTAINS(desk.verdict(), "does just what the plan says");
        desk.press("Trace");
        QVERIFY(!desk.state().trace());
    }

    void aSpecWithoutTilingShowsItsGridAndCannotBeTraced()
    {
        Desk desk;
        desk.open({m_home.write("plain.toml",
                                "kernel.name = 'plain'\ndims.n.values = [5]\nbench = { grid_x = 'n', grid_y = 3 }")});
        QCOMPARE(desk.state().map()->launch().tileCount, 15U);
        VERIFY_CONTAINS(desk.verdict(), "no [tiling] to judge");
        desk.press("Trace");
        VERIFY_CONTAINS(desk.the<Banner>("notice")->text(), "No trace");
        QVERIFY(!desk.the<QToolButton>("Trace")->isChecked());
    }

    void theTargetSetsTheWave()
    {
        if (!occupancyObstacle(*loadTarget("h100")).empty())
            QSKIP("built without the CUDA Toolkit");
        Desk desk;
        OpenRequest request = faultyExample();
        request.target = "h100";
        desk.open(request);
        QCOMPARE(desk.the<QDoubleSpinBox>("Cubes a wave")->value(), 132 * 16);
    }

    void drawsLoadsAndTheirContraction()
    {
        Desk desk;
        desk.press("Loads");
        VERIFY_CONTAINS(desk.the<Banner>("step")->text(), "k=16,n=16 in 11 loads");
        QCOMPARE(desk.all<CellCanvas>().size(), 3);
        QCOMPARE(desk.the<CellCanvas>()->subtitle(), "8 loads of k=16,n=2");
        desk.type("loads", "m=8,r=3,k=4 k=4,r=3,n=8");
        desk.type("output", "m=8,n=8");
        VERIFY_CONTAINS(desk.the<Banner>("contraction")->text(), "disagree");
        desk.type("loads", "k=4,k=2");
        VERIFY_CONTAINS(desk.the<Banner>("step")->text(), "named twice");
    }

    void drawsExtremePlansAtAnyZoom()
    {
        Desk desk;
        const std::vector<TilePlan> plans{{.axes = {{"M", 0}, {"N", 5}}},
                                          {.axes = {{"M", 1}}},
                                          {.axes = {{"M", 9, 1, 1ULL << 30}, {"N", 9, 1, 1ULL << 20}}},
                                          {.axes = {{"M", 1ULL << 60}, {"N", 2}}, .planesPerCube = 1ULL << 40},
                                          {.axes = {{"M", 70}, {"N", 2}}, .grid = Grid{0, 1, 1}},
                                          {.axes = {{"M", 70}}, .grid = Grid{1 << 30, 60'000, 60'000}}};
        auto* tiles = desk.the<TileCanvas>();
        for (const TilePlan& plan : plans) {
            desk.the<PlanView>()->showPlan(plan);
            desk.settle();
            QVERIFY2(desk.state().map(), qPrintable(desk.verdict()));
            for (const double factor : {1.0, 1e3, 1e30}) {
                tiles->zoom(factor);
                QTest::keyClick(tiles, Qt::Key_Right);
                desk.the<PlanView>()->goToNextFinding();
                desk.page.repaint();
                QVERIFY(tiles->view().cellSize().height() <= tiles->height());
            }
        }
    }

    void exportsPngAndSvg()
    {
        Desk desk;
        savePictures(desk.page, m_home.path("map.png"), PictureFormat::Png);
        QCOMPARE(QImage(m_home.path("map.png").c_str()).width(), 2 * 760);
        savePictures(desk.page, m_home.path("map.svg"), PictureFormat::Svg);
        const QString svg = QString::fromStdString(readFile(m_home.path("map.svg"), 16 * mebibyte));
        VERIFY_CONTAINS(svg, "ragged edge");
        QVERIFY(svg.count("<rect") > 31 * 16);
    }
};

QTEST_MAIN(TestTilesPage)
#include "tst_page.moc"
