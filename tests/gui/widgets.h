#pragma once

#include "core/workspace/latest_job.h"
#include "tests/gui/page_driving.h"

#include <QAbstractItemView>
#include <QTest>

namespace ks::test {

/// Waits until no job in the background has an answer to come.
inline bool settle()
{
    return QTest::qWaitFor([] { return !LatestJob::isAnyRunning(); }, 120'000);
}

inline bool showActive(QWidget& window)
{
    window.show();
    window.activateWindow();
    return QTest::qWaitForWindowActive(&window, 60'000);
}

inline void clickTick(QAbstractItemView* view, const QModelIndex& index)
{
    const QRect item = view->visualRect(index);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, {item.left() + 10, item.center().y()});
}

} // namespace ks::test
