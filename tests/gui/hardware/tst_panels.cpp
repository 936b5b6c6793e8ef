#include "app/gui/hardware/compile_panel.h"
#include "app/gui/hardware/target_chooser.h"
#include "app/gui/plots/plot.h"
#include "core/base/files.h"
#include "core/workspace/workspace.h"
#include "tests/support/staged_kernel.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>

using namespace ks;
using namespace ks::gui;

namespace {

void click(QWidget& panel, const QString& text)
{
    const auto buttons = panel.findChildren<QAbstractButton*>();
    const auto button = std::ranges::find(buttons, text, &QAbstractButton::text);
    QVERIFY2(button != buttons.end(), qPrintable(text));
    QTest::mouseClick(*button, Qt::LeftButton, {}, {8, (*button)->height() / 2});
}

QString shownText(const QWidget& panel)
{
    QStringList texts;
    for (const QLabel* label : panel.findChildren<QLabel*>()) {
        if (label->isVisibleTo(&panel))
            texts << label->text();
    }
    return texts.join('|');
}

std::optional<Value> cell(const Workspace& workspace, const std::string& column, std::uint64_t row)
{
    const auto found = std::ranges::find(workspace.columns(), column, &Column::name);
    return found == workspace.columns().end() ? std::nullopt : found->value(workspace.rows()->at(row));
}

bool hasRows(const Workspace& workspace, std::uint64_t count)
{
    return workspace.rows() && workspace.rows()->count() == count;
}

} // namespace

class HardwarePanelsTest : public QObject {
    Q_OBJECT

    test::ScratchHome m_home;

private slots:
    void aTargetHidesOrMarks()
    {
        Workspace workspace;
        TargetChooser chooser(workspace);
        chooser.show();
        QVERIFY(!chooser.isEnabled());
        workspace.open({.path = test::writeStagedKernel(m_home)});
        AWAIT(hasRows(workspace, 12));

        auto* list = chooser.findChild<QComboBox*>();
        QTest::keyClicks(list, "t");
        AWAIT(hasRows(workspace, 8));
        QCOMPARE(list->currentText(), "t4");

        click(chooser, "Hide unfit");
        AWAIT(hasRows(workspace, 12));
        QCOMPARE(cell(workspace, "fits", 0), Value(true));
        QCOMPARE(cell(workspace, "broken_rules", 11), Value("block_threads, block_x"));

        QTest::mouseClick(list, Qt::LeftButton);
        AWAIT(list->findText("opencl:0") > 0);
        QCOMPARE(list->currentText(), "t4");
    }

    void compiledFiguresShowFilterAndFollowEdits()
    {
        SKIP_WITHOUT_NVRTC();
        Workspace workspace;
        CompileInsight insight(workspace);
        CompilePanel panel(workspace, insight);
        panel.show();
        workspace.open({.path = test::writeStagedKernel(m_home)});
        AWAIT(shownText(panel).contains("needs an NVIDIA card"));
        workspace.reopen({.path = workspace.request().path, .target = "a100"});
        AWAIT(hasRows(workspace, 8));
        QVERIFY(!insight.isRunning());

        workspace.setSelection(workspace.rows());
        click(panel, "Compile");
        AWAIT(!insight.isRunning() && cell(workspace, "registers", 7));
        workspace.setFilter("limiter == 'shared' and same_as == ''");
        AWAIT(hasRows(workspace, 2));
        workspace.setCurrentConfig(workspace.rows()->at(0));
        AWAIT(shownText(panel).contains("40 KiB") && shownText(panel).contains("25%"));
        QVERIFY(panel.minimumSizeHint().width() <= 240);

        click(panel, "Plots");
        const auto plots = panel.findChildren<Plot*>();
        QCOMPARE(plots.size(), 3);
        for (const Plot* plot : plots)
            QCOMPARE(plot->chart().series.at(1).points.at(0).y, 0.25);

        click(panel, "PTX");
        const auto shows = [&panel](const char* text) {
            return std::ranges::any_of(panel.findChildren<QPlainTextEdit*>(), [text](const QPlainTextEdit* view) {
                return view->isVisible() && view->toPlainText().contains(text);
            });
        };
        AWAIT(shows(".entry"));
        click(panel, "Input");
        AWAIT(shows("stage[floats]"));

        workspace.setFilter("");
        const auto source = m_home.path("staged/staged.cu");
        writeFile(source, "#error <b>edited</b>\n" + readFile(source, mebibyte));
        AWAIT(hasRows(workspace, 8) && cell(workspace, "compile_status", 7) == Value("compile-failed"));
        AWAIT(shownText(panel).contains("<b>edited</b>"));
    }

    void rowsCompileAsTheyComeIntoViewUntilStopped()
    {
        SKIP_WITHOUT_NVRTC();
        Workspace workspace;
        CompileInsight insight(workspace);
        CompilePanel panel(workspace, insight);
        panel.show();
        workspace.open({.path = test::writeStagedKernel(m_home), .target = "h100", .targetRemovesRows = false});
        AWAIT(hasRows(workspace, 12));

        click(panel, "As I scroll");
        workspace.setVisibleConfigs({workspace.rows()->at(11)});
        AWAIT(!insight.isRunning() && cell(workspace, "compile_status", 11) == Value("refused"));
        QVERIFY(!cell(workspace, "compile_status", 0));

        workspace.setVisibleConfigs({workspace.rows()->at(0)});
        click(panel, "Stop");
        QVERIFY(!insight.isRunning() && !insight.followsView());
    }

    void tooManyRowsAreRefusedAtOnce()
    {
        Workspace workspace;
        CompileInsight insight(workspace);
        CompilePanel panel(workspace, insight);
        m_home.write("large/k.cu", "");
        const auto spec = m_home.write("large/kernel.toml", "kernel = { name = 'k', source = 'k.cu' }\n"
                                                            "dims.n.range = { from = 0, to = 100000, step = 1 }");
        workspace.open({.path = spec, .target = "h100"});
        AWAIT(hasRows(workspace, 100'001));
        insight.compile(workspace.rows());
        AWAIT(shownText(panel).contains("100,001 configs are too many"));
    }
};

QTEST_MAIN(HardwarePanelsTest)
#include "tst_panels.moc"
