#include "app/gui/plots/plot.h"
#include "app/gui/plots/value_table_view.h"
#include "app/gui/profile/profile_page.h"
#include "core/workspace/profiler.h"
#include "core/workspace/workspace.h"
#include "tests/gui/invented_run.h"
#include "tests/gui/page_driving.h"
#include "tests/support/fixtures.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QSignalSpy>

using namespace ks;
using namespace ks::gui;
using namespace ks::test;

namespace {

constexpr std::string_view spec = R"(
[kernel]
name = "twice"
entry = "twice"
source = "twice.cl"
[dims.FAULT]
values = [0, 1, 2]
[dims.block_x]
values = [32, 64]
[bench]
grid_x = "4096 / block_x"
args = [{ kind = "in_f32", len = 4096 }, { kind = "out_f32", len = 4096 }]
[reference]
entry = "truth"
grid_x = 64
block_x = 64
)";

constexpr std::string_view source = R"(
kernel void truth(global const float* in, global float* out) { out[get_global_id(0)] = in[get_global_id(0)] * 2; }
kernel void twice(global const float* in, global float* out)
{
#if FAULT == 2
#error this variant does not build
#endif
    out[get_global_id(0)] = in[get_global_id(0)] * (2 + FAULT);
}
)";

struct Bench {
    Workspace workspace;
    Profiler profiler{workspace};
    ProfilePage page{workspace, profiler};

    explicit Bench(const std::filesystem::path& file)
    {
        profiler.setOptions({.devices = {"opencl:0"}});
        page.resize(760, 560);
        page.show();
        QVERIFY(QTest::qWaitForWindowActive(&page));
        VERIFY_CONTAINS(visibleText(page), "Nothing to profile");
        workspace.open({file});
        AWAIT(workspace.document() && isIdle());
    }

    bool isIdle() const { return !profiler.isRunning() && !page.isBusy(); }
    Plot& plot(const char* name) const { return *page.findChild<Plot*>(name); }

    std::vector<Point> points(const char* name, Mark mark) const
    {
        std::vector<Point> all;
        for (const Series& series : plot(name).chart().series) {
            if (series.mark == mark)
                all.insert(all.end(), series.points.begin(), series.points.end());
        }
        return all;
    }

    void click(const Point& point) const
    {
        QTest::mouseClick(&plot("timeline"), Qt::LeftButton, {}, plot("timeline").positionOf(point.x, point.y));
    }
};

} // namespace

class ProfilePageTest : public QObject {
    Q_OBJECT

    ScratchHome m_home;

private slots:
    void plotsARealRunWithItsFailuresAndMeasuresAfresh()
    {
        m_home.write("twice/twice.cl", source);
        Bench bench(m_home.write("twice/kernel.toml", spec));
        QSignalSpy failed(&bench.profiler, &Profiler::failed);
        clickButton(bench.page, "Profile 6 configs");
        QVERIFY(bench.profiler.isRunning());
        AWAIT(bench.isIdle());
        QCOMPARE(failed.size(), 0);

        const SharedRun run = bench.profiler.currentRecord();
        for (const char* label :
             {run->setup.device.c_str(), "OpenCL events", "cold cache", "best, verified", "Best: FAULT=0"})
            VERIFY_CONTAINS(visibleText(bench.page), label);
        const std::vector<Point> timed = bench.points("timeline", Mark::Dots);
        QCOMPARE(timed.size(), 2U);
        QCOMPARE(bench.points("timeline", Mark::Crosses).size(), 4U);
        QCOMPARE(bench.points("timeline", Mark::Steps).back().y, std::min(timed[0].y, timed[1].y));

        const Result chosen = run->results[timed[1].key];
        QCOMPARE(timed[1].high, chosen.measurement.timing->high);
        bench.click(timed[1]);
        QCOMPARE(bench.workspace.currentConfig(), chosen.config);
        AWAIT(bench.isIdle());
        QCOMPARE(bench.points("samples", Mark::Dots).size(), chosen.measurement.samples.size());
        QVERIFY(!bench.points("distribution", Mark::Columns).empty());

        QSignalSpy measured(&bench.profiler, &Profiler::resultChanged);
        QTest::keySequence(&bench.page, QKeySequence("Ctrl+Shift+C"));
        AWAIT(!measured.isEmpty() && bench.isIdle());
        QCOMPARE(run->results.size(), 6U);
        QVERIFY(run->results[timed[1].key].measurement.samples != chosen.measurement.samples);

        const auto broken = std::ranges::find(run->results, Status::CompileFailed,
                                              [](const Result& result) { return result.measurement.status; });
        bench.click({static_cast<double>(broken - run->results.begin() + 1), Point::none});
        AWAIT(bench.isIdle());
        VERIFY_CONTAINS(visibleWidget<QPlainTextEdit>(bench.page, "Log")->toPlainText(), "this variant does not build");
        auto* failures = visibleWidget<ValueTableView>(bench.page, "Failed configs");
        clickRow(*failures, rowText(*failures, 0).startsWith("wrong") ? 0 : 3);
        QCOMPARE(bench.workspace.currentConfig()->front(), 1U);
    }

    void retriesOnlyWhatTimedOut()
    {
        m_home.write("endless/twice.cl",
                     "kernel void twice(global float* in, volatile global float* out) { for (;;) *out = FAULT; }");
        Bench bench(m_home.write("endless/kernel.toml", spec.substr(0, spec.find("[reference]"))));
        bench.profiler.setOptions({.devices = {"opencl:0"}, .timeout = std::chrono::milliseconds(300)});
        bench.profiler.start(explicitRows(bench.workspace.document()->spec, {{0, 0}}));
        AWAIT(bench.isIdle());
        QCOMPARE(bench.profiler.currentRecord()->results.at(0).measurement.status, Status::TimedOut);
        QVERIFY(visibleWidget<ValueTableView>(bench.page, "Failed configs"));

        QSignalSpy measured(&bench.profiler, &Profiler::resultChanged);
        clickButton(bench.page, "Retry 1");
        AWAIT(bench.isIdle());
        QCOMPARE(measured.size(), 1);
        QVERIFY(!bench.profiler.currentRecord()->results.at(0).reused);
    }

    void labelsAReplayAsRecorded()
    {
        RunRecord run = inventedRun("Far <b>GPU", {{"n", {1L, 2L, 3L}}},
                                    [](Result& result) { result.measurement = timedAt(3 - result.config[0]); });
        run.setup.recordedBy = "Other Tuner";
        Bench bench(saveRun(run, m_home.path("recording.json")));
        VERIFY_CONTAINS(visibleText(bench.page), "Recorded by Other Tuner on Far <b>GPU");
        QVERIFY(!visibleWidget<QAbstractButton>(bench.page, "Measure afresh"));

        // The page refreshes as it is shown, which lets the test see it in mid-run however fast the replay is.
        QString textWhileRunning;
        connect(&bench.profiler, &Profiler::resultChanged, &bench.page, [&] {
            bench.page.hide();
            bench.page.show();
            textWhileRunning = visibleText(bench.page);
            QCOMPARE(bench.plot("samples").chart().title, "Live samples");
            QVERIFY(!bench.points("samples", Mark::Dots).empty());
        });
        bench.profiler.start(bench.workspace.rows());
        AWAIT(bench.isIdle());
        VERIFY_CONTAINS(visibleText(bench.page), "Recorded by Other Tuner on Far <b>GPU");
        VERIFY_CONTAINS(bench.plot("timeline").chart().provenance, "recorded by Other Tuner");
        VERIFY_CONTAINS(textWhileRunning, "Replay: recorded by Other Tuner");
        VERIFY_CONTAINS(textWhileRunning, "best so far");
        VERIFY_CONTAINS(bench.page.findChild<QComboBox*>()->currentText(), "Replay of invented");
        bench.page.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&bench.page));
        QTest::keySequence(&bench.page, QKeySequence("Ctrl+B"));
        QCOMPARE(bench.workspace.currentConfig(), Config{2});
    }

    void saysWhyASpecCannotRun()
    {
        const Bench bench(m_home.write("bare/kernel.toml", "[kernel]\nname = 'bare'\n[dims.n]\nvalues = [1]\n"));
        VERIFY_CONTAINS(visibleText(bench.page), "names no source");
    }

    void showsTheLatestLaunchesLive()
    {
        LiveSamples live;
        live.add({0}, std::vector<float>(1000, 2));
        live.add({1}, std::vector<float>{5, 6});
        live.add({1}, std::vector<float>{7});
        const Chart chart = live.chart(nullptr);
        const std::vector<Point>& latest = chart.series.back().points;
        QCOMPARE(latest.size(), 3U);
        QCOMPARE(std::pair(latest.back().x, latest.back().y), std::pair(1003.0, 7.0));
        QCOMPARE(chart.series[1].points.size() + latest.size(), 400U);
    }
};

QTEST_MAIN(ProfilePageTest)
#include "tst_page.moc"
