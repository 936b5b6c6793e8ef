#include "app/gui/common/banner.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/space/config_table.h"
#include "app/gui/space/heat_map.h"
#include "app/gui/space/row_scroll_bar.h"
#include "app/gui/space/space_page.h"
#include "core/base/text.h"
#include "core/workspace/workspace.h"
#include "tests/gui/widgets.h"
#include "tests/support/fixtures.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QHeaderView>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>

using namespace ks;
using namespace ks::gui;
using namespace ks::test;

namespace {

const std::string smallSpec = R"([kernel]
name = "small"
[dims.block_x]
values = [32, 64, 128]
[dims.tile]
values = [64, 16, 128]
[derived]
steps = "1024 / tile"
[constraints]
exprs = ["block_x <= tile * 2"])";

/// 10^24 rows, the digits of a row's number in base 1,000.
std::string hugeSpec()
{
    std::string text = "[kernel]\nname = 'huge'\n";
    for (const char name : std::string("abcdefgh"))
        text += std::string("[dims.") + name + "]\nrange = { from = 0, to = 999 }\n";
    return text;
}

} // namespace

class SpacePageTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_page.reset();
        m_workspace = std::make_unique<Workspace>();
        m_page = std::make_unique<SpacePage>(*m_workspace);
        m_table = m_page->findChild<ConfigTable*>("configs");
        new QAbstractItemModelTester(m_table->model(), m_table);
        m_page->resize(800, 500);
        QVERIFY(showActive(*m_page));
        m_table->setFocus();
        open(smallSpec);
    }

    void showsIdsDimensionsAndDerivedValues()
    {
        QCOMPARE(m_table->model()->rowCount(), 7);
        const std::string firstId = configId(*m_workspace->document()->spec, {0, 0});
        QCOMPARE(cell(0, "id").toStdString(), firstId);
        QCOMPARE(cell(1, "tile"), "16");
        QCOMPARE(cell(1, "steps"), "64");
    }

    void clicksSelectRows()
    {
        clickRow(*m_table, 1);
        clickRow(*m_table, 4, Qt::ShiftModifier);
        clickRow(*m_table, 2, Qt::ControlModifier);
        QVERIFY(m_workspace->selection()->count() == 3);
        QCOMPARE(m_table->selectionModel()->selectedRows().size(), 3);
        QCOMPARE(currentText(), "block_x=32 tile=128");
        QTest::keyClick(m_table, Qt::Key_Escape);
        QVERIFY(!m_workspace->selection());
    }

    void headersSortUpThenDownThenNot()
    {
        const QHeaderView* header = m_table->horizontalHeader();
        const QPoint steps(header->sectionViewportPosition(columnOf("steps")) + 15, 8);
        for (const char* firstSteps : {"8", "64", "16"}) {
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, steps);
            QVERIFY(settle());
            QCOMPARE(cell(0, "steps"), firstSteps);
        }
    }

    void keysReachEveryRowOfAHugeSpace()
    {
        open(hugeSpec());
        QTest::keyClick(m_table, Qt::Key_End);
        QTest::keyClick(m_table, Qt::Key_Up, Qt::ShiftModifier);
        QVERIFY(settle());
        QCOMPARE(currentText(), "a=999 b=999 c=999 d=999 e=999 f=999 g=999 h=998");
        QVERIFY(m_workspace->selection()->count() == 2);

        goTo("1,002,003,004,005,006,008");
        QCOMPARE(currentText(), "a=0 b=1 c=2 d=3 e=4 f=5 g=6 h=7");
        const Count first = m_table->page().firstRow();
        m_table->rowScrollBar()->triggerAction(QScrollBar::SliderSingleStepAdd);
        QVERIFY(settle());
        QVERIFY(m_table->page().firstRow() == first + 1);

        QTest::keyClick(m_table, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(m_table, Qt::Key_Space);
        QCOMPARE(m_workspace->selection()->count().toString(), std::string(24, '9'));
    }

    void goesToAnIdOrSaysWhyNot()
    {
        goTo(cell(5, "id"));
        QCOMPARE(currentText(), "block_x=128 tile=64");
        goTo("8");
        VERIFY_CONTAINS(m_page->findChild<Banner*>("spaceNotice")->text(), "the table has 7 rows");
    }

    void samplesWithoutListing()
    {
        open(hugeSpec());
        whenDialogOpens<QInputDialog>([](QInputDialog& dialog) {
            dialog.setIntValue(25);
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        QTest::keyClick(m_table, Qt::Key_L, Qt::ControlModifier);
        QVERIFY(settle());
        QVERIFY(m_workspace->selection()->count() == 25);
    }

    void copiesTheCurrentConfig()
    {
        QTest::keyClick(m_table, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), "block_x=32 tile=64");
        QTest::keyClick(m_table, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QApplication::clipboard()->text(), "-Dblock_x=32 -Dtile=64");
    }

    void exportsTheFilteredRows()
    {
        m_workspace->setFilter("tile == 16");
        QVERIFY(settle());
        answerFileDialog(m_scratch.path("rows.csv"));
        QTest::keyClick(m_table, Qt::Key_E, Qt::ControlModifier);
        QVERIFY(settle());
        const QStringList lines =
            QString::fromStdString(readFile(m_scratch.path("rows.csv"), mebibyte)).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 2);
        VERIFY_CONTAINS(lines[0], "id,block_x,tile,steps");
        VERIFY_CONTAINS(lines[1], ",32,16,64");
    }

    void aHeatMapCellFilters()
    {
        QTest::keyClick(m_table, Qt::Key_3, Qt::AltModifier);
        QVERIFY(settle());
        auto* map = m_page->findChild<HeatMap*>();
        QTest::mouseClick(map, Qt::LeftButton, {}, map->cellRect({2, 0}).center().toPoint());
        QCOMPARE(m_workspace->filter(), "");
        QTest::mouseClick(map, Qt::LeftButton, {}, map->cellRect({1, 2}).center().toPoint());
        QCOMPARE(m_workspace->filter(), "block_x == 64 and tile == 128");
    }

    void specKeysCountCompilesAndOpenTheirRows()
    {
        QTest::keyClick(m_table, Qt::Key_2, Qt::AltModifier);
        QVERIFY(settle());
        VERIFY_CONTAINS(m_page->findChild<QLabel*>("compiles")->text(), "7 configs needs at most 3 compiles");
        auto* keys = m_page->findChildren<ConfigTable*>().back();
        keys = keys == m_table ? m_page->findChildren<ConfigTable*>().front() : keys;
        clickRow(*keys, 0);
        QVERIFY(settle());
        QVERIFY(m_workspace->selection()->count() == 3);
        QTest::keyClick(keys, Qt::Key_Return);
        QCOMPARE(m_workspace->filter(), "tile == 64");
        QVERIFY(m_table->isVisible());
    }

    void anEmptySpaceNamesItsConflict()
    {
        open("[kernel]\nname = 'k'\n[dims.a]\nvalues = [1, 5]\n[constraints]\nexprs = ['a > 4', 'a > 0', 'a < 2']");
        const QString message = m_page->findChild<Banner*>("emptiness")->text();
        VERIFY_CONTAINS(message, "a > 4");
        VERIFY_CONTAINS(message, "a < 2");
        QVERIFY(!message.contains("a > 0"));
    }

    void cleanupTestCase() { m_page.reset(); }

private:
    void open(const std::string& spec)
    {
        m_workspace->open({m_scratch.write(std::to_string(++m_filesWritten) + "/kernel.toml", spec)});
        QVERIFY(settle());
    }

    void goTo(const QString& text)
    {
        QTest::keyClick(m_table, Qt::Key_G, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), text);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        QVERIFY(settle());
    }

    int columnOf(const std::string& name) const
    {
        const auto& columns = m_table->page().columns();
        return static_cast<int>(std::ranges::find(columns, name, &Column::name) - columns.begin());
    }

    QString cell(int row, const std::string& column) const
    {
        return m_table->model()->index(row, columnOf(column)).data().toString();
    }

    QString currentText() const
    {
        return qs(configText(*m_workspace->document()->spec, *m_workspace->currentConfig()));
    }

    ScratchHome m_scratch;
    int m_filesWritten = 0;
    std::unique_ptr<Workspace> m_workspace;
    std::unique_ptr<SpacePage> m_page;
    ConfigTable* m_table = nullptr;
};

QTEST_MAIN(SpacePageTest)
#include "tst_page.moc"
