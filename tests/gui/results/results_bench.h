#pragma once

#include "app/gui/plots/plot.h"
#include "app/gui/plots/value_table_view.h"
#include "app/gui/results/results_page.h"
#include "core/workspace/profiler.h"
#include "core/workspace/workspace.h"
#include "tests/gui/page_driving.h"

namespace ks::test {

/// A Results page on screen, over a workspace and a profiler of its own.
struct ResultsBench {
    using View = gui::ResultsPage::View;

    Workspace workspace;
    Profiler profiler{workspace};
    gui::ResultsPage page{workspace, profiler};

    explicit ResultsBench(const std::filesystem::path& file = {})
    {
        page.resize(760, 560);
        page.show();
        QVERIFY(QTest::qWaitForWindowActive(&page));
        if (!file.empty())
            workspace.open({file});
        settle();
    }

    void settle() const { AWAIT(!workspace.isBusy() && !profiler.isRunning() && !page.isBusy()); }

    void press(const char* keys)
    {
        page.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&page));
        QTest::keySequence(&page, QKeySequence(keys));
        settle();
    }

    void show(View view) { press(qPrintable(QString("Alt+%1").arg(static_cast<int>(view) + 1))); }

    void click(const QString& button) const
    {
        clickButton(page, button);
        settle();
    }

    gui::Plot& plot(const char* name) const { return *page.findChild<gui::Plot*>(name); }
    gui::ValueTableView& table(const char* name) const { return *visibleWidget<gui::ValueTableView>(page, name); }
    QString text() const { return visibleText(page); }
};

} // namespace ks::test
