#include "app/gui/common/banner.h"
#include "app/gui/mapping/mapping_editor.h"
#include "app/gui/mapping/mapping_views.h"
#include "app/gui/tiles/plan_view.h"
#include "core/base/installation.h"
#include "core/mapping/mapping_space.h"
#include "core/workspace/workspace.h"
#include "tests/support/fixtures.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QTimer>
#include <QToolButton>

using namespace ks;
using namespace ks::gui;

namespace {

struct Desk {
    Workspace workspace;
    MappingEditor editor{workspace};

    void type(const char* field, const char* text) const
    {
        auto* line = editor.findChild<QLineEdit*>(field);
        line->selectAll();
        QTest::keyClicks(line, text);
    }

    QToolButton* button(const QString& text) const
    {
        const auto buttons = editor.findChildren<QToolButton*>();
        return *std::ranges::find(buttons, text, &QToolButton::text);
    }

    void click(const QString& text) const { QTest::mouseClick(button(text), Qt::LeftButton); }
    QString verdict() const { return editor.findChild<Banner*>("verdict")->text(); }

    QString differences() const
    {
        QStringList rows;
        for (QTreeWidgetItemIterator item(editor.findChild<DifferenceList*>()); *item; ++item)
            rows << QString("%1: %2 > %3").arg((*item)->text(0), (*item)->text(1), (*item)->text(2));
        return rows.join("; ");
    }
};

/// Calls `act` on the next modal dialog, from within its event loop.
template <typename Dialog>
void onDialog(std::function<void(Dialog&)> act)
{
    QTimer::singleShot(0, [act = std::move(act)] {
        if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget()))
            act(*dialog);
        else
            onDialog(act);
    });
}

} // namespace

class MappingEditorTest : public QObject {
    Q_OBJECT

    test::ScratchHome m_home;

private slots:
    void editsShowInRulesDifferenceAndMap()
    {
        Desk desk;
        desk.editor.show();
        VERIFY_CONTAINS(desk.verdict(), "Every rule holds");

        desk.type("block", "64, 32");
        VERIFY_CONTAINS(desk.verdict(), "2048 > 1024");
        QTest::keyClick(desk.editor.findChild<QCheckBox*>("use_shared_memory"), Qt::Key_Space);
        QCOMPARE(desk.differences(), "block: 32, 8 > 64, 32; use_shared_memory: false > true");
        desk.editor.compareWith("pointwise");
        VERIFY_CONTAINS(desk.differences(), "unroll: 128 > 1");

        desk.type("grid", "2, 3");
        desk.type("tile", "10, 0");
        desk.type("extents", "95, 40");
        auto* map = desk.editor.findChild<PlanView*>();
        AWAIT(!map->isBusy());
        QCOMPARE(map->state().map()->launch().tiles, SizeList({10, 1}));
    }

    void aFieldThatCannotBeReadBlocksOutput()
    {
        Desk desk;
        desk.editor.show();
        desk.type("grid", "1,2,3,4");
        VERIFY_CONTAINS(desk.verdict(), "grid: a block or a grid has one to three values");
        QVERIFY(!desk.button("Save As…")->isEnabled());

        desk.type("grid", "4");
        desk.type("shared_depth", "2");
        QTest::keyClick(desk.editor.findChild<QComboBox*>("layout"), Qt::Key_Up);
        VERIFY_CONTAINS(desk.verdict(), "no place for shared_depth");
        desk.type("shared_depth", "0");
        QVERIFY(desk.button("Save As…")->isEnabled());
    }

    void editsAreSavedAndNeverDroppedUnasked()
    {
        Desk desk;
        desk.editor.show();
        desk.type("unroll", "8");
        onDialog<QMessageBox>([](QMessageBox& box) { QTest::keyClick(&box, Qt::Key_Escape); });
        QVERIFY(!desk.editor.close());
        desk.editor.open(m_home.write("bad.pbtxt", "block {"));
        VERIFY_CONTAINS(desk.verdict(), "bad.pbtxt:1");

        const auto file = m_home.path("saved.pb");
        onDialog<QFileDialog>([&file](QFileDialog& dialog) {
            dialog.findChild<QLineEdit*>()->setText(file.c_str());
            static_cast<QDialog&>(dialog).accept();
        });
        desk.click("Save As…");
        QCOMPARE(readMapping(file), MappingFile(MappingOptions().unroll(8), Layout::Split, Encoding::Binary));
        QVERIFY(desk.editor.close());
    }

    void optionsOpenAsASpaceAndComeBack()
    {
        Desk desk;
        desk.editor.show();
        desk.type("unroll", "3");
        desk.type("extents", "100, 50");
        desk.click("Open as Space");
        AWAIT(desk.workspace.rows());
        QCOMPARE(extentsOf(*desk.workspace.document()->spec), SizeList({100, 50}));

        desk.workspace.setFilter("unroll == 3 and tile_0 == 25");
        AWAIT(!desk.workspace.isBusy());
        desk.workspace.setCurrentConfig(desk.workspace.rows()->at(0));
        desk.click("Take Current Config");
        desk.click("Copy Builder Chain");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), ".tile({25})");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), ".unroll(3)");
    }

    void itStartsWithTheOpenKernelsOptions()
    {
        Desk desk;
        desk.workspace.open({.path = resourceFolder() / "examples/mapping-transpose", .target = "t4"});
        AWAIT(desk.workspace.rows());
        desk.editor.show();
        QCOMPARE(desk.editor.findChild<QLineEdit*>("grid")->text(), "12, 10");
        QCOMPARE(desk.editor.findChild<QLineEdit*>("extents")->text(), "1000, 750");
        VERIFY_CONTAINS(desk.verdict(), "T4");
    }
};

QTEST_MAIN(MappingEditorTest)
#include "tst_editor.moc"
