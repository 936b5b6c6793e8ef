#include "app/gui/common/banner.h"
#include "app/gui/common/page.h"
#include "app/gui/space/config_table.h"
#include "app/gui/space/filter_box.h"
#include "app/gui/tiles/plan_view.h"
#include "app/gui/window/appearance.h"
#include "app/gui/window/catalog.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/page_tabs.h"
#include "core/base/installation.h"
#include "tests/gui/widgets.h"
#include "tests/support/fixtures.h"

#include <QDockWidget>
#include <QLabel>
#include <QListWidget>
#include <QMenuBar>
#include <QSignalSpy>
#include <QToolBar>

using namespace ks;
using namespace ks::gui;
using namespace ks::test;

namespace {

const std::string tinySpec = "[kernel]\nname = '<b>tiny</b>'\n[dims.a]\nvalues = ['<img src=x>', 'y']\n";

/// The different colours in a picture of the widget: a blank one has a handful.
qsizetype colorsIn(QWidget* widget)
{
    const QImage picture = widget->grab().toImage();
    QSet<QRgb> colors;
    for (int y = 0; y < picture.height(); y += 3) {
        for (int x = 0; x < picture.width(); x += 3)
            colors.insert(picture.pixel(x, y));
    }
    return colors.size();
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { setUpApplication(); }

    void init()
    {
        m_window = std::make_unique<MainWindow>();
        m_window->resize(1280, 720);
        QVERIFY(showActive(*m_window));
    }

    void cleanup() { m_window.reset(); }

    void fromTheStartPageToALivePlot()
    {
        auto* offered = m_window->tabs().widget(0)->findChild<QListWidget*>();
        QCOMPARE(offered->item(0)->text(), "matmul");
        clickRow(*offered, 0);
        QVERIFY(settle());
        auto* table = m_window->findChild<ConfigTable*>("configs");
        AWAIT(table->isVisible() && table->model()->rowCount() > 10);

        clickRow(*table, 0);
        clickRow(*table, 2, Qt::ShiftModifier);
        QTest::keyClick(table, Qt::Key_2, Qt::ControlModifier);
        AWAIT(settle() && !m_window->tabs().currentPage()->isBusy());
        QVERIFY(std::ranges::any_of(m_window->findChildren<PlanView*>(), &QWidget::isVisible));

        Profiler& profiler = m_window->profiler();
        int resultsWhileRunning = 0;
        connect(&profiler, &Profiler::resultChanged, this, [&] { resultsWhileRunning += profiler.isRunning(); });
        const QSignalSpy samples(&profiler, &Profiler::samplesArrived);
        clickTool("profile");
        QCOMPARE(m_window->tabs().currentIndex(), static_cast<int>(PageName::Profile));
        AWAIT(!profiler.isRunning());
        profiler.disconnect(this);

        QCOMPARE(m_window->findChild<Banner*>("notice")->text(), "");
        QVERIFY(resultsWhileRunning >= 3 && !samples.isEmpty());
        QCOMPARE(profiler.currentRecord()->results.size(), 3U);
        for (const Result& result : profiler.currentRecord()->results)
            QVERIFY2(result.measurement.verified, result.measurement.message.c_str());
        AWAIT(!m_window->tabs().currentPage()->isBusy());
        QVERIFY(colorsIn(m_window->tabs().currentPage()) > 50);
        VERIFY_CONTAINS(m_window->findChild<QLabel*>("configFacts")->text(), "verified");

        QTest::keyClick(m_window.get(), Qt::Key_1, Qt::ControlModifier);
        AWAIT(std::ranges::count(table->page().columns(), "time_ms", &Column::name) == 1);
    }

    void stopEndsASweep()
    {
        open(resourceFolder() / "examples/matmul");
        clickTool("profile");
        QVERIFY(m_window->profiler().isRunning());
        clickTool("stop");
        AWAIT(!m_window->profiler().isRunning());
        QVERIFY(m_window->profiler().progress().done < m_window->workspace().rows()->count());
    }

    void aMistakeShowsAboveTheLastGoodState()
    {
        open(m_home.write("kernel.toml", tinySpec));
        const auto* banner = m_window->findChild<Banner*>("fileBanner");
        m_home.write("kernel.toml", tinySpec + "rol = 'spec'");
        AWAIT(banner->isVisible());
        VERIFY_CONTAINS(banner->text(), "kernel.toml:5: unknown key 'rol'");
        QCOMPARE(m_window->findChild<QLabel*>("counts")->text(), "2 configs");
        m_home.write("kernel.toml", tinySpec);
        AWAIT(!banner->isVisible());
    }

    void usersTextStaysText()
    {
        open(m_home.write("kernel.toml", tinySpec));
        VERIFY_CONTAINS(m_window->findChild<QLabel*>("configFacts")->text(), "&lt;img src=x&gt;");
    }

    void panelsAndRecentFilesAreRemembered()
    {
        const auto file = m_home.write("kernel.toml", tinySpec);
        open(file);
        QTest::keyClick(m_window.get(), Qt::Key_2, Qt::ControlModifier | Qt::AltModifier);
        m_window->close();
        init();
        QCOMPARE(recentFiles().front().path, file.c_str());
        open(file);
        QVERIFY(m_window->findChild<QDockWidget*>("Dimensions")->isVisible());
        QVERIFY(!m_window->findChild<QDockWidget*>("Constraints")->isVisible());
    }

    void everyActionHasAShortcutOfItsOwnAndEveryPageFitsASmallScreen()
    {
        open(resourceFolder() / "examples/matmul");
        for (int page = 0; page < m_window->tabs().count(); ++page) {
            m_window->tabs().setCurrentIndex(page);
            QVERIFY(settle());
            QCOMPARE(m_window->size(), QSize(1280, 720));
            QSet<QString> taken;
            for (const QAction* menu : m_window->menuBar()->actions()) {
                for (const QAction* action : menu->menu()->actions()) {
                    if (action->isSeparator() || action->menu())
                        continue;
                    const QString keys = action->shortcut().toString();
                    QVERIFY2(!keys.isEmpty() && !taken.contains(keys), qPrintable(action->text() + ": " + keys));
                    taken.insert(keys);
                }
            }
        }
    }

    void tabGoesRoundEveryPageAndBack()
    {
        open(resourceFolder() / "examples/matmul");
        auto* filter = m_window->findChild<FilterBox*>();
        for (int page = 0; page < m_window->tabs().count(); ++page) {
            m_window->tabs().setCurrentIndex(page);
            AWAIT(settle() && !m_window->tabs().currentPage()->isBusy());
            filter->setFocus();
            bool enteredPage = false;
            for (int press = 0; press < 100 && (press == 0 || !filter->hasFocus()); ++press) {
                QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
                enteredPage |= m_window->tabs().currentPage()->isAncestorOf(QApplication::focusWidget());
            }
            QVERIFY2(enteredPage && filter->hasFocus(), QApplication::focusWidget()->metaObject()->className());
        }
    }

    void theProgramTakesAScreenshotOrExitsWithTheCause()
    {
        const std::string picture = m_home.path("window.png");
        const auto shoot = [&](const std::string& spec) {
            return runProgram(programPath("kernelscope"), {spec, "--page", "tiles", "--screenshot", picture});
        };
        QCOMPARE(shoot(resourceFolder() / "examples/matmul").exitCode, 0);
        QVERIFY(QImage(picture.c_str()).width() > 600);
        const ProgramResult failed = shoot(m_home.write("bad.toml", "\n[kernel"));
        QCOMPARE(failed.exitCode, 2);
        VERIFY_CONTAINS(failed.err, "bad.toml:2: ");
    }

private:
    void open(const std::filesystem::path& path)
    {
        m_window->workspace().open({path});
        QVERIFY(settle());
    }

    void clickTool(const QString& name)
    {
        QAction* action = m_window->findChild<QAction*>(name);
        QTest::mouseClick(m_window->findChild<QToolBar*>("toolBar")->widgetForAction(action), Qt::LeftButton);
    }

    ScratchHome m_home;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(WindowTest)
#include "tst_window.moc"
