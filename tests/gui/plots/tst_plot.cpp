#include "app/gui/common/refresher.h"
#include "app/gui/plots/plot.h"
#include "app/gui/plots/ticks.h"
#include "app/gui/plots/value_table_view.h"
#include "core/base/files.h"
#include "tests/gui/page_driving.h"
#include "tests/support/fixtures.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>
#include <QToolTip>

#include <random>

using namespace ks;
using namespace ks::gui;
using namespace ks::test;

namespace {

Chart threeDots(Drag drag = Drag::BrushBox)
{
    return {.title = "Three dots",
            .x = {.title = "x"},
            .y = {.title = "time", .unit = Unit::Milliseconds, .logarithmic = true},
            .series =
                {{.points = {{.x = 1, .y = 0.1, .key = 10}, {.x = 3, .y = 10, .key = 30}, {.x = 2, .y = 1, .key = 20}},
                  .describe = [](const Point& point) { return QString("<b>%1</b>").arg(point.key); }}},
            .drag = drag};
}

struct ShownPlot : Plot {
    explicit ShownPlot(Chart shown)
    {
        resize(500, 300);
        setChart(std::move(shown));
        show();
        QVERIFY(QTest::qWaitForWindowExposed(this));
    }

    QColor colorAt(const QPoint& position)
    {
        QCoreApplication::processEvents();
        return grab().toImage().pixelColor(position);
    }
};

} // namespace

class PlotTest : public QObject {
    Q_OBJECT

private slots:
    void init() { applyTheme(Theme::Light); }

    void wordsTicksInTheUnitThatSuitsThem()
    {
        QCOMPARE(tickText(0.0005, Unit::Milliseconds), "500 ns");
        QCOMPARE(tickText(0.0502, Unit::Milliseconds), "50.2 µs");
        QCOMPARE(tickText(1, Unit::Milliseconds), "1 ms");
        QCOMPARE(tickText(2500, Unit::Milliseconds), "2.5 s");
        QCOMPARE(tickText(0.25, Unit::Fraction), "25%");
        QCOMPARE(tickText(120000, Unit::Whole), "120,000");
    }

    void givesEveryRangeAFewDistinctTicksWithinIt()
    {
        std::mt19937 random(7);
        std::uniform_real_distribution<double> exponent(-4, 3);
        for (int trial = 0; trial < 2000; ++trial) {
            const double from = std::pow(10, exponent(random));
            const double to = from * (1 + std::pow(10, exponent(random) + 1));
            const Axis axis{.unit = Unit::Milliseconds, .logarithmic = trial % 2 == 0};
            Ticks ticks = chooseTicks(axis, from, to, 300, Qt::Vertical, QFont());
            const QByteArray range = QString("%1 to %2").arg(from).arg(to).toUtf8();
            QVERIFY2(ticks.positions.size() >= 2 && ticks.positions.size() <= 12, range);
            QVERIFY2(ticks.positions.front() >= from * 0.999999 && ticks.positions.back() <= to * 1.000001, range);
            QVERIFY2(ticks.labels.removeDuplicates() == 0, range);
        }
    }

    void centresValuesThatDifferOnlyByRounding()
    {
        const Chart chart{.x = {.logarithmic = true}, .series = {{.points = {{0.3, 1}, {0.1 + 0.2, 2}}}}};
        const auto [from, to] = fittedRange(chart, Qt::Horizontal);
        QVERIFY(from < 0.29 && to > 0.31);
    }

    void followsThePalette()
    {
        ShownPlot plot(threeDots());
        for (const Theme theme : {Theme::Dark, Theme::Light}) {
            applyTheme(theme);
            QTRY_COMPARE(plot.colorAt({4, 4}), QApplication::palette().color(QPalette::Base));
            QCOMPARE(plot.colorAt(plot.positionOf(2, 1)), toneColor(Tone::Accent, QApplication::palette()));
        }
    }

    void describesAndPicksThePointUnderTheMouse()
    {
        ShownPlot plot(threeDots());
        QSignalSpy picked(&plot, &Plot::picked);
        QSignalSpy missed(&plot, &Plot::clickedOnNothing);
        QTest::mouseMove(&plot, plot.positionOf(2, 1) + QPoint(3, 3));
        QTRY_VERIFY(QToolTip::text().contains("&lt;b&gt;20"));
        QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.positionOf(2, 1) + QPoint(3, 3));
        QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.positionOf(1, 10));
        QCOMPARE(picked.size(), 1);
        QCOMPARE(picked[0][0].value<Point>().key, 20U);
        QCOMPARE(missed.size(), 1);
    }

    void brushesInTheChartsCoordinates()
    {
        ShownPlot plot(threeDots());
        QSignalSpy brushed(&plot, &Plot::brushed);
        dragMouse(plot, plot.positionOf(2.5, 0.5), plot.positionOf(1.5, 2));
        QCOMPARE(brushed.size(), 1);
        const QRectF area = brushed[0][0].toRectF();
        QVERIFY(std::abs(area.left() - 1.5) < 0.02 && std::abs(area.right() - 2.5) < 0.02);
        QVERIFY(std::abs(area.top() - 0.5) < 0.02 && std::abs(area.bottom() - 2) < 0.08);
    }

    void picksAndBrushesByKeyboard()
    {
        ShownPlot plot(threeDots());
        QSignalSpy picked(&plot, &Plot::picked);
        QSignalSpy brushed(&plot, &Plot::brushed);
        QTest::keyClick(&plot, Qt::Key_Right);
        QTest::keyClick(&plot, Qt::Key_Right);
        QCOMPARE(picked.back()[0].value<Point>().key, 20U);
        QTest::keyClick(&plot, Qt::Key_Right, Qt::ShiftModifier);
        const QRectF area = brushed.value(0).value(0).toRectF();
        QVERIFY(area.contains(2, 1) && area.contains(3, 10) && !area.contains(1, 0.1));
    }

    void keepsTheZoomWhileTheDataChanges()
    {
        ShownPlot plot(threeDots(Drag::Pan));
        const QPoint whole = plot.positionOf(3, 10);
        QTest::keyClick(&plot, Qt::Key_Plus);
        dragMouse(plot, {300, 100}, {250, 140});
        const QPoint moved = plot.positionOf(3, 10);
        QVERIFY(moved != whole);
        plot.setChart(threeDots(Drag::Pan));
        QCOMPARE(plot.positionOf(3, 10), moved);
        QTest::mouseDClick(&plot, Qt::LeftButton);
        QCOMPARE(plot.positionOf(3, 10), whole);
    }

    void drawsAnyDataAtAnyZoom()
    {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        Chart chart = threeDots();
        chart.x.categories = QStringList{"one", "two", "three", "four"};
        for (int mark = 0; mark <= static_cast<int>(Mark::Upright); ++mark)
            chart.series.push_back(
                {.name = "odd",
                 .mark = Mark{mark},
                 .points = {{0, 0}, {1, -1, -2, 0}, {Point::none, Point::none}, {infinity, infinity}}});
        ShownPlot plot(chart);
        for (const Qt::Key key : {Qt::Key_Plus, Qt::Key_Minus}) {
            for (int step = 0; step < 4000; ++step) {
                QTest::keyClick(&plot, key);
                if (step % 200 == 0)
                    plot.colorAt({4, 4});
            }
            QTest::keyClick(&plot, Qt::Key_0);
        }
        QCOMPARE(plot.colorAt({4, 4}), QApplication::palette().color(QPalette::Base));
    }

    void exportsPngAndPdf()
    {
        const Scratch scratch;
        ShownPlot plot(threeDots());
        answerFileDialog(scratch.path("é plot"));
        plot.askToExport();
        const QImage picture(scratch.path("é plot.png").c_str());
        QCOMPARE(picture.size(), QSize(1440, 840));
        const QRgb accent = toneColor(Tone::Accent, plot.palette()).rgb();
        const auto* pixels = reinterpret_cast<const QRgb*>(picture.constBits());
        QVERIFY(std::count(pixels + 1440 * 420, pixels + 1440 * 840, accent) > 50);

        answerFileDialog(scratch.path("plot.pdf"));
        plot.askToExport();
        const std::string pdf = readFile(scratch.path("plot.pdf"), mebibyte);
        QVERIFY(pdf.starts_with("%PDF") && pdf.find("%%EOF") != std::string::npos);
        VERIFY_CONTAINS(errorOf([&] { plot.exportTo(scratch.path("plot.pdf/under.png")); }), "under.png");
    }

    void refreshesOnceForManyChangesAndNeverWhileHidden()
    {
        QWidget view;
        int refreshes = 0;
        Refresher refresher(view, [&] { ++refreshes; });
        refresher.request();
        QVERIFY(!refresher.isPending());
        view.show();
        QCOMPARE(refreshes, 1);
        for (int change = 0; change < 1000; ++change)
            refresher.request();
        QTRY_VERIFY(!refresher.isPending());
        QCOMPARE(refreshes, 2);
    }

    void keepsTheChosenRowWhileATableGrows()
    {
        const auto squares = [](std::size_t rows) {
            return Table{{{"n"}, {"square", Heading::Kind::Long}}, rows, [](std::size_t n) {
                             return std::vector<TableCell>{{QString::number(n)}, {QString::number(n * n)}};
                         }};
        };
        ValueTableView view("Squares");
        const QAbstractItemModelTester tester(view.model());
        QSignalSpy chosen(&view, &ValueTableView::rowChosen);
        view.setTable(squares(4));
        view.show();
        clickRow(view, 3);
        view.setTable(squares(9));
        QCOMPARE(view.selectedRows(), std::vector<std::size_t>{3});
        QCOMPARE(rowText(view, 8), "8 | 64");
        view.setTable(squares(1000));
        view.markRow(900);
        view.setTable(squares(500));
        QCOMPARE(view.rowAt(0), 0);
        QCOMPARE(chosen.size(), 1);
    }
};

QTEST_MAIN(PlotTest)
#include "tst_plot.moc"
