#include "app/gui/common/banner.h"
#include "app/gui/space/constants_panel.h"
#include "app/gui/space/constraints_panel.h"
#include "app/gui/space/dimensions_panel.h"
#include "app/gui/space/filter_box.h"
#include "app/gui/space/why_dialog.h"
#include "core/workspace/workspace.h"
#include "tests/gui/widgets.h"
#include "tests/support/fixtures.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QSignalSpy>

using namespace ks;
using namespace ks::gui;
using namespace ks::test;

namespace {

const std::string spec = R"([kernel]
name = "panels"
[constants]
budget = 49152
[[sizes]]
budget = 1024
[dims.tile_k]
values = [8, 128]
[dims.tile_m]
values = [16, 64, 128, 4096]
[constraints]
exprs = ["tile_m * tile_k * 4 <= budget", "tile_m < 9999"])";

} // namespace

class PanelsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_workspace = std::make_unique<Workspace>(); }

    void theFilterBoxCompletesUnderlinesAndApplies()
    {
        FilterBox box(*m_workspace);
        QVERIFY(open(box));
        const QSignalSpy refusals(&box, &FilterBox::refused);
        QTest::keyClicks(&box, "tile_m > bugdet ");
        QTest::keyClick(&box, Qt::Key_Return);
        QCOMPARE(box.underlinedText(), "bugdet");
        VERIFY_CONTAINS(box.toolTip(), "budget");
        QCOMPARE(refusals.size(), 1);

        box.selectAll();
        QTest::keyClicks(&box, "8 == ti");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Tab);
        QCOMPARE(box.text(), "8 == tile_k");
        AWAIT(rowCount() == 3);

        QTest::keyClicks(&box, " * 1");
        QTest::keyClick(&box, Qt::Key_Return);
        m_workspace->goBack();
        QVERIFY(!box.text().startsWith("8 =="));
    }

    void valuesShowTheirRowsAndTicksFilter()
    {
        DimensionsPanel panel(*m_workspace);
        const QAbstractItemModel* model = panel.model();
        const QAbstractItemModelTester tester(panel.model());
        QVERIFY(open(panel));
        const QModelIndex tileM = model->index(1, 0);
        const auto rowsOf = [&](int value) { return model->index(value, 1, tileM).data().toString(); };
        QCOMPARE((QStringList{rowsOf(0), rowsOf(2), rowsOf(3)}), (QStringList{"2", "1", "unused"}));

        clickTick(&panel, model->index(0, 0, tileM));
        clickTick(&panel, model->index(2, 0, tileM));
        QVERIFY(settle());
        QCOMPARE(m_workspace->filter(), "tile_m in [16, 128]");
        QCOMPARE(rowsOf(1), "0");
        m_workspace->goBack();
        QCOMPARE(model->index(2, 0, tileM).data(Qt::CheckStateRole).toInt(), Qt::Unchecked);
    }

    void constraintsShowTheirEffectAndSwitchOff()
    {
        ConstraintsPanel panel(*m_workspace);
        QVERIFY(open(panel));
        const auto effectOf = [&panel](int row) {
            return panel.item(row)->data(ConstraintsPanel::effectRole).toString();
        };
        QCOMPARE(effectOf(0), "alone removes 3 (38%)");
        VERIFY_CONTAINS(effectOf(1), "redundant");

        clickTick(&panel, panel.model()->index(0, 0));
        QVERIFY(settle());
        QCOMPARE(rowCount(), 8U);
        QCOMPARE(effectOf(0), "switched off");
    }

    void constantsAreEditedAndRestored()
    {
        ConstantsPanel panel(*m_workspace);
        QVERIFY(open(panel));
        auto* editor = panel.findChild<QLineEdit*>("budget");
        const auto enter = [editor](const QString& text) {
            editor->selectAll();
            QTest::keyClick(editor, Qt::Key_Delete);
            QTest::keyClicks(editor, text);
            QTest::keyClick(editor, Qt::Key_Return);
            return settle();
        };
        QVERIFY(enter("2048"));
        QCOMPARE(rowCount(), 2U);
        QVERIFY(enter("plenty"));
        QCOMPARE(editor->text(), "2048");
        QVERIFY(enter(""));
        QCOMPARE(editor->text(), "49152");

        QTest::keyClick(panel.findChild<QComboBox*>(), Qt::Key_Down);
        QVERIFY(settle());
        QCOMPARE(rowCount(), 1U);
    }

    void whyFillsInTheNumbersAndLeadsToAValidConfig()
    {
        QWidget none;
        QVERIFY(open(none));
        WhyDialog dialog(*m_workspace);
        QVERIFY(showActive(dialog));
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), "tile_m=128 tile_k=128");
        QVERIFY(settle());
        VERIFY_CONTAINS(dialog.findChild<Banner*>()->text(), "breaks 1 constraint");
        VERIFY_CONTAINS(dialog.findChild<QListWidget*>("broken")->item(0)->text(), "tile_m * tile_k * 4 = 65536 >");

        auto* nearest = dialog.findChild<QListWidget*>("nearest");
        clickRow(*nearest, 0);
        QTest::keyClick(nearest, Qt::Key_Return);
        QVERIFY(m_workspace->document()->rows->contains(m_workspace->selection()->at(0)));
        QVERIFY(!dialog.isVisible());
    }

private:
    bool open(QWidget& shown)
    {
        m_workspace->open({m_scratch.write("kernel.toml", spec)});
        return settle() && showActive(shown);
    }

    std::uint64_t rowCount() const { return m_workspace->rows()->count().clamped(); }

    ScratchHome m_scratch;
    std::unique_ptr<Workspace> m_workspace;
};

QTEST_MAIN(PanelsTest)
#include "tst_panels.moc"
