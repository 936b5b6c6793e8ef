#include "app/gui/results/quantity.h"
#include "core/results/ranking.h"
#include "tests/gui/invented_run.h"
#include "tests/gui/results/results_bench.h"
#include "tests/support/fixtures.h"

#include <QComboBox>

#include <random>

using namespace ks;
using namespace ks::gui;
using namespace ks::test;
using View = ResultsPage::View;

namespace {

/// The tile sets the time most and the unroll less; the layout moves it by less than the noise.
/// tile=16 unroll=4 is wrong. The winner is layout=col tile=64 unroll=4, at 1 ms.
RunRecord sweep(const std::string& unroll = "unroll")
{
    const std::vector<Dimension> dimensions{
        {"layout", {"col", "row"}}, {"tile", {64L, 16L, 32L}}, {unroll, {1L, 2L, 4L}}};
    RunRecord run = inventedRun("GPU One", dimensions, [](Result& result) {
        const Config& at = result.config;
        result.measurement =
            timedAt(std::array{1.0, 9.0, 3.0}[at[1]] * std::array{1.5, 1.2, 1.0}[at[2]] * (1 + 0.005 * at[0]));
        if (at[1] == 1 && at[2] == 2)
            result.measurement = {.status = Status::Wrong};
        result.flops = 2e9;
        result.bytes = std::array{1e8, 4e8, 2e8}[at[1]];
    });
    run.referenceTiming = Timing{20, 20, 20};
    run.setup.peakFlopsPerSecond = 1e13;
    run.setup.peakBytesPerSecond = 1e12;
    return run;
}

const Series& seriesOf(const Plot& plot, const QString& name)
{
    static const Series none;
    const auto found = std::ranges::find(plot.chart().series, name, &Series::name);
    return found == plot.chart().series.end() ? none : *found;
}

void brush(const ResultsBench& bench, const char* name, const QPointF& from, const QPointF& to)
{
    Plot& plot = bench.plot(name);
    dragMouse(plot, plot.positionOf(from.x(), from.y()), plot.positionOf(to.x(), to.y()));
    bench.settle();
}

void click(const ResultsBench& bench, const char* name, double x, double y)
{
    QTest::mouseClick(&bench.plot(name), Qt::LeftButton, {}, bench.plot(name).positionOf(x, y));
    bench.settle();
}

std::uint64_t selected(const ResultsBench& bench)
{
    return bench.workspace.selection() ? bench.workspace.selection()->count().clamped() : 0;
}

} // namespace

class ResultsPageTest : public QObject {
    Q_OBJECT

    ScratchHome m_home;
    std::filesystem::path m_sweep = saveRun(sweep(), m_home.path("sweep.json"));

private slots:
    void opensOnTheAnswer()
    {
        VERIFY_CONTAINS(ResultsBench().text(), "No results yet");
        const ResultsBench bench(m_sweep);
        for (const char* fact : {"invented on GPU One", "Timed by CUPTI, cold cache", "1.000 ms ±1.0%\nverified",
                                 "20.0×\nas fast as the reference", "1\nties with it", "2\nTFLOP/s",
                                 "Winner: layout=col tile=64 unroll=4", "18 results (2 wrong)"})
            VERIFY_CONTAINS(bench.text(), fact);
        QCOMPARE(bench.table("Ranking").model()->rowCount(), 16);
        VERIFY_CONTAINS(rowText(bench.table("Ranking"), 1), "tied | 1.005 ms");
        VERIFY_CONTAINS(rowText(bench.table("Ranking"), 2), "3 | 1.200 ms ±1.0% | 1.20× | col | 64 | 2");
    }

    void warnsOfAnUnverifiedWinner()
    {
        RunRecord run = sweep();
        for (Result& result : run.results)
            result.measurement.verified = false;
        VERIFY_CONTAINS(ResultsBench(saveRun(run, m_home.path("unverified.json"))).text(), "Unverified: no reference");
    }

    void keepsAPinnedBaselineThatTheFilterHides()
    {
        ResultsBench bench(m_sweep);
        clickRow(bench.table("Ranking"), 4);
        QCOMPARE(configText(*bench.workspace.document()->spec, *bench.workspace.currentConfig()),
                 "layout=col tile=64 unroll=1");
        bench.settle();
        bench.click("Pin as baseline");
        VERIFY_CONTAINS(bench.text(), "1.50×\nas fast as the baseline");
        bench.workspace.setFilter("unroll == 2");
        bench.settle();
        VERIFY_CONTAINS(bench.text(), "1.25×\nas fast as the baseline");
        VERIFY_CONTAINS(bench.text(), "6 results under the filter, of 18");
    }

    void brushesTheHistogramIntoASelectionAndAFilter()
    {
        ResultsBench bench(m_sweep);
        brush(bench, "histogram", {2, 1}, {6, 1});
        QCOMPARE(selected(bench), 6U);
        QCOMPARE(bench.table("Ranking").model()->rowCount(), 6);
        VERIFY_CONTAINS(rowText(bench.table("Ranking"), 0), "7 | 3.000 ms");
        bench.click("Filter to these");
        QCOMPARE(bench.workspace.filter(), "3 <= time_ms <= 4.6");
        VERIFY_CONTAINS(bench.text(), "Winner: layout=col tile=32 unroll=4");
    }

    void showsTheWorkspacesSelectionAndCurrentConfig()
    {
        ResultsBench bench(m_sweep);
        bench.show(View::Scatter);
        const Plot& scatter = bench.plot("scatter");
        QCOMPARE(scatter.chart().x.categories, (QStringList{"16", "32", "64"}));
        const auto& results = bench.workspace.document()->recording->results;
        bench.workspace.setSelection(
            explicitRows(bench.workspace.document()->spec, {results[0].config, results[1].config}));
        bench.workspace.setCurrentConfig(results[1].config);
        bench.settle();
        QCOMPARE(seriesOf(scatter, "selected").points.size(), 2U);
        QCOMPARE(seriesOf(scatter, "current").points.at(0).y, 1.2);
        QVERIFY(!visibleWidget<QAbstractButton>(bench.page, "Filter to these"));

        const Point first = seriesOf(scatter, "selected").points[0];
        click(bench, "scatter", first.x, first.y);
        QCOMPARE(bench.workspace.currentConfig(), results[0].config);
        click(bench, "scatter", 0, 1.1);
        QCOMPARE(selected(bench), 0U);

        auto* across = visibleWidget<QComboBox>(bench.page, "Across");
        QTest::keyClicks(across, "GB/s");
        bench.settle();
        QCOMPARE(scatter.chart().title, "time against GB/s");
    }

    void mapsTheBestOfTwoDimensions()
    {
        ResultsBench bench(m_sweep);
        bench.show(View::HeatMap);
        QCOMPARE(bench.plot("heatMap").chart().title, "Best time by tile and unroll");
        QCOMPARE(bench.plot("heatMap").chart().series[1].points.size(), 8U);
        click(bench, "heatMap", 1, 0);
        QCOMPARE(configText(*bench.workspace.document()->spec, *bench.workspace.currentConfig()),
                 "layout=col tile=32 unroll=1");
        brush(bench, "heatMap", {1.3, 1}, {1.7, 1.2});
        bench.click("Filter to these");
        QCOMPARE(bench.workspace.rows()->count().clamped(), 4U);
        VERIFY_CONTAINS(bench.workspace.filter().c_str(), "unroll == 2");
    }

    void narrowsAlongParallelAxes()
    {
        ResultsBench bench(m_sweep);
        bench.show(View::Parallel);
        QCOMPARE(bench.plot("parallel").chart().x.categories.mid(2), (QStringList{"tile", "time"}));
        brush(bench, "parallel", {1.9, 0.4}, {2.1, 1.03});
        QCOMPARE(selected(bench), 12U);
        brush(bench, "parallel", {2.9, -0.03}, {3.1, 0.1});
        QCOMPARE(selected(bench), 4U);
    }

    void ranksEffectsAndDrawsTheRoofline()
    {
        ResultsBench bench(m_sweep);
        bench.show(View::Effects);
        QCOMPARE(bench.plot("values").chart().title, "Time by tile");
        QCOMPARE(seriesOf(bench.plot("values"), "best").points.at(1).y, 3.0);
        click(bench, "shares", 0.5, static_cast<double>(bench.plot("shares").chart().y.categories.indexOf("layout")));
        click(bench, "values", 1, 3);
        VERIFY_CONTAINS(bench.text(), "9 results selected: layout == ");

        bench.show(View::Roofline);
        const Point winner = seriesOf(bench.plot("roofline"), "winner").points.at(0);
        QCOMPARE(std::pair(winner.x, winner.y), std::pair(20.0, 2.0));
        const Point ridge = seriesOf(bench.plot("roofline"), "device's peak (f32)").points.at(1);
        QCOMPARE(std::pair(ridge.x, ridge.y), std::pair(10.0, 10.0));
        brush(bench, "roofline", {15, 1.5}, {25, 3});
        bench.click("Filter to these");
        QCOMPARE(bench.workspace.rows()->count().clamped(), 4U);
    }

    void offersNoFilterOnAShadowedColumn()
    {
        const ResultsBench bench(saveRun(sweep("time_ms"), m_home.path("shadowed.json")));
        brush(bench, "histogram", {2, 1}, {6, 1});
        QCOMPARE(selected(bench), 6U);
        QVERIFY(!visibleWidget<QAbstractButton>(bench.page, "Filter to these"));
    }

    void aBrushsFilterKeepsExactlyWhatItSelected()
    {
        std::mt19937 random(11);
        const auto someTime = [&] { return 1 + std::exp(std::uniform_real_distribution(-30.0, 3.0)(random)); };
        std::vector<Value> values(200);
        std::ranges::generate(values, [n = std::int64_t{0}]() mutable { return n++; });
        const auto document = openDocument({saveRun(
            inventedRun("GPU", {{"n", values}}, [&](Result& result) { result.measurement = timedAt(someTime()); }),
            m_home.path("random.json"))});
        for (int trial = 0; trial < 300; ++trial) {
            const auto [from, to] = std::minmax({someTime(), someTime()});
            const Brushed brushed =
                applyBrush(*document->recording, std::array{Range{timeQuantity(*document->spec), from, to}});
            if (brushed.configs.empty())
                continue;
            const Expression filter = parseFilter(brushed.condition, *document->spec, document->columns);
            const Rows kept = filterRows(document->rows, {&filter, 1}, document->columns);
            QVERIFY2(kept->count() == brushed.configs.size(), brushed.condition.c_str());
            QVERIFY(std::ranges::all_of(brushed.configs, [&](const Config& config) { return kept->contains(config); }));
        }
    }

    void showsEveryViewOfADegenerateRun_data()
    {
        QTest::addColumn<bool>("succeeds");
        QTest::newRow("one config") << true;
        QTest::newRow("no winner") << false;
    }

    void showsEveryViewOfADegenerateRun()
    {
        QFETCH(bool, succeeds);
        const auto fill = [&](Result& result) {
            result.measurement = succeeds ? timedAt(1) : Measurement{.status = Status::Crashed};
        };
        const Dimension dimension{"n", succeeds ? std::vector<Value>{1L} : std::vector<Value>{1L, 2L}};
        ResultsBench bench(saveRun(inventedRun("GPU", {dimension}, fill), m_home.path("tiny.json")));
        VERIFY_CONTAINS(bench.text(), succeeds ? "Winner: n=1" : "No winner");
        QCOMPARE(visibleWidget<QAbstractButton>(bench.page, "Ship…")->isEnabled(), succeeds);
        for (int view = 0; view <= static_cast<int>(View::Roofline); ++view) {
            bench.show(View{view});
            for (Plot* plot : bench.page.findChildren<Plot*>()) {
                if (!plot->isVisible())
                    continue;
                QVERIFY(!plot->chart().isEmpty() || !plot->chart().emptyText.isEmpty());
                dragMouse(*plot, {5, 5}, plot->rect().bottomRight());
                bench.settle();
            }
        }
    }

    void followsARecordAsItGrowsAndChoosesAmongRecords()
    {
        ResultsBench bench(m_sweep);
        const auto& document = *bench.workspace.document();
        bench.profiler.start(explicitRows(document.spec, {document.recording->results[0].config}));
        bench.settle();
        VERIFY_CONTAINS(bench.text(), "Winner: layout=col tile=64 unroll=1");
        auto* chooser = visibleWidget<QComboBox>(bench.page, "Device and problem size");
        VERIFY_CONTAINS(chooser->currentText(), "recorded by");
        QTest::keyClick(chooser, Qt::Key_Home);
        bench.settle();
        VERIFY_CONTAINS(bench.text(), "Winner: layout=col tile=64 unroll=4");
    }
};

QTEST_MAIN(ResultsPageTest)
#include "tst_page.moc"
