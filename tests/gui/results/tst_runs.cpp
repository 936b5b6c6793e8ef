#include "core/results/load_run.h"
#include "core/results/ranking.h"
#include "core/results/store.h"
#include "tests/gui/invented_run.h"
#include "tests/gui/results/results_bench.h"
#include "tests/support/fixtures.h"

#include <QComboBox>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

using namespace ks;
using namespace ks::gui;
using namespace ks::test;
using View = ResultsPage::View;

namespace {

RunRecord runOf(const std::string& device, const std::vector<Value>& variants, const std::vector<double>& times)
{
    return inventedRun(device, {{"variant", variants}},
                       [&](Result& result) { result.measurement = timedAt(times[result.config[0]]); });
}

std::filesystem::path writeFillSpec(const Scratch& folder)
{
    folder.write("fill/fill.cl", "kernel void fill(global float* out) { out[get_global_id(0)] = 1; }");
    return folder.write("fill/kernel.toml", R"(
        kernel = { name = "fill", entry = "fill", source = "fill.cl" }
        constants.N = 4096
        sizes = [{ N = 4096 }, { N = 8192 }]
        dims.block_x.values = [32, 64]
        bench = { grid_x = "N / block_x", args = [{ kind = "out_f32", len = "N" }] }
    )");
}

QString tableText(const ValueTableView& table)
{
    QStringList rows;
    for (int row = 0; row < table.model()->rowCount(); ++row)
        rows << rowText(table, row);
    return rows.join('\n');
}

QString contentsOf(const std::filesystem::path& file)
{
    return QString::fromStdString(readFile(file, mebibyte));
}

} // namespace

class RunsTest : public QObject {
    Q_OBJECT

    std::optional<ScratchHome> m_home;
    std::filesystem::path m_first;
    std::filesystem::path m_second;

private slots:
    void init()
    {
        m_home.emplace();
        m_first = saveRun(runOf("GPU One", {"a", "b", "c"}, {10, 12, 15}), m_home->path("one.json"));
        m_second = saveRun(runOf("GPU Two", {"d", "b", "a"}, {7, 6, 9}), m_home->path("two.json"));
    }

    void comparesFiles()
    {
        ResultsBench bench;
        answerFileDialog(m_first);
        bench.press("Ctrl+Shift+O");
        VERIFY_CONTAINS(bench.text(), "Add another run");
        answerFileDialog(m_home->write("notes.json", "{}"));
        bench.press("Ctrl+Shift+O");
        VERIFY_CONTAINS(bench.text(), "notes.json");
        answerFileDialog(m_second);
        bench.press("Ctrl+Shift+O");

        VERIFY_CONTAINS(bench.text(), "at worst 1.20× a winner's time: variant=b");
        const QString summary = tableText(bench.table("Runs compared"));
        for (const char* row :
             {"Device | GPU One | GPU Two", "Winner | variant=a | variant=b",
              "A's winner | 10.00 ms, the best | 9.000 ms, 1.50× the best", "2 faster, 1 only in first"})
            VERIFY_CONTAINS(summary, row);
        QCOMPARE(bench.table("Configs compared").model()->rowCount(), 4);
        QTest::keyClicks(visibleWidget<QComboBox>(bench.page, "Configs to list"), "Faster");
        QCOMPARE(tableText(bench.table("Configs compared")), "1.20× | 12.00 ms | 6.000 ms | 2.00× faster | variant=b\n"
                                                             "1.50× | 10.00 ms | 9.000 ms | 1.11× faster | variant=a");

        answerFileDialog(m_home->path("one.h"));
        bench.click("Ship one for all…");
        QCOMPARE(contentsOf(m_home->path("one.h")).count(R"(/*variant*/ "b")"), 2);
    }

    void importsShowsComparesAndDeletesStoredRuns()
    {
        ResultsBench bench;
        for (const auto& file : {m_first, m_second, m_second}) {
            answerFileDialog(file);
            bench.press("Ctrl+I");
        }
        VERIFY_CONTAINS(bench.text(), "two.json is in the store already, as run 2");
        ValueTableView& runs = bench.table("Stored runs");
        QCOMPARE(runs.model()->rowCount(), 2);

        clickRow(runs, 0);
        bench.click("Show");
        VERIFY_CONTAINS(bench.text(), "Stored run 2: invented on GPU Two");
        clickRow(bench.table("Ranking"), 2);
        bench.settle();
        bench.click("Pin as baseline");
        VERIFY_CONTAINS(bench.text(), "1.50×\nas fast as the baseline");

        bench.show(View::Stored);
        QCOMPARE(runs.selectedRows().size(), 1U);
        QTest::keyClick(&runs, Qt::Key_Down, Qt::ShiftModifier);
        answerFileDialog(m_home->path("both.h"));
        bench.click("Ship…");
        VERIFY_CONTAINS(bench.text(), "Shipped 2 winners");
        VERIFY_CONTAINS(contentsOf(m_home->path("both.h")), "GPU One");
        bench.click("Compare");
        VERIFY_CONTAINS(tableText(bench.table("Runs compared")), "Device | GPU One | GPU Two");

        bench.show(View::Stored);
        clickRow(runs, 1);
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Yes}) {
            QCOMPARE(Store().runs().size(), 2U);
            whenDialogOpens<QMessageBox>([answer](QMessageBox& box) { box.button(answer)->click(); });
            bench.click("Delete…");
        }
        QCOMPARE(Store().runs().at(0).setup.device, "GPU Two");
        QCOMPARE(runs.model()->rowCount(), 1);
    }

    void exportsTheWholeRunAndShipsTheWinnerShown()
    {
        ResultsBench bench(m_first);
        bench.workspace.setFilter("variant != 'a'");
        bench.settle();
        answerFileDialog(m_home->path("table"));
        bench.click("Export…");
        QCOMPARE(contentsOf(m_home->path("table.csv")).count('\n'), 4);
        answerFileDialog(m_home->path("whole.json"));
        bench.click("Export…");
        QCOMPARE(loadRunFile(m_home->path("whole.json")).results.at(0).measurement.samples, timedAt(10).samples);

        answerFileDialog(m_home->path("winners.json"));
        bench.click("Ship…");
        VERIFY_CONTAINS(bench.text(), "under the filter variant != 'a'");
        VERIFY_CONTAINS(contentsOf(m_home->path("winners.json")), "\"b\"");
    }

    void saysThatAStoreIsUnreadable()
    {
        ResultsBench bench;
        const auto store = m_home->write("broken.sqlite", "These bytes are no database, and must stay as they are.");
        bench.profiler.setOptions({.store = store});
        answerFileDialog(m_first);
        bench.press("Ctrl+I");
        VERIFY_CONTAINS(bench.text(), "broken.sqlite");
        VERIFY_CONTAINS(contentsOf(store), "must stay as they are");
    }

    void shipsAndComparesEverySizeOfASweep()
    {
        ResultsBench bench(writeFillSpec(*m_home));
        bench.profiler.start(bench.workspace.rows(),
                             {.devices = {"opencl:0"}, .retimeFinalists = false, .sweepSizes = true});
        bench.settle();
        QCOMPARE(visibleWidget<QComboBox>(bench.page, "Device and problem size")->count(), 2);
        answerFileDialog(m_home->path("sizes.json"));
        bench.click("Ship…");
        VERIFY_CONTAINS(bench.text(), "Shipped 2 winners");
        VERIFY_CONTAINS(contentsOf(m_home->path("sizes.json")), "8192");

        bench.show(View::Compare);
        QMenu* menu = visibleWidget<QPushButton>(bench.page, "Add run")->menu();
        menu->popup({});
        QTest::keyClick(menu, Qt::Key_A);
        bench.settle();
        VERIFY_CONTAINS(tableText(bench.table("Runs compared")), "N=8192");
    }

    void followsARealRunAndItsHistory()
    {
        ResultsBench bench(writeFillSpec(*m_home));
        const RunOptions afresh{.devices = {"opencl:0"}, .reuse = Reuse::None, .retimeFinalists = false};
        for (int run = 0; run < 2; ++run) {
            bench.profiler.start(bench.workspace.rows(), afresh);
            bench.settle();
            const std::vector<Result>& results = bench.profiler.currentRecord()->results;
            const auto& bins = bench.plot("histogram").chart().series.at(0).points;
            QCOMPARE(bins.at(0).low, results[*rankResults(results).winner()].measurement.timing->median);
        }
        bench.show(View::Stored);
        VERIFY_CONTAINS(bench.text(), "History of block_x=32");
        QCOMPARE(bench.table("History").model()->rowCount(), 2);
    }
};

QTEST_MAIN(RunsTest)
#include "tst_runs.moc"
