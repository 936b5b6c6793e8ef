#pragma once

#include "core/workspace/latest_job.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QTest>
#include <QTimer>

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

inline void clickItem(QAbstractItemView* view, const QModelIndex& index, Qt::KeyboardModifiers modifiers = {})
{
    QTest::mouseClick(view->viewport(), Qt::LeftButton, modifiers, view->visualRect(index).center());
}

inline void clickTick(QAbstractItemView* view, const QModelIndex& index)
{
    const QRect item = view->visualRect(index);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, {item.left() + 10, item.center().y()});
}

/// Types into the next modal dialog, over what its focused field holds, and presses Enter.
inline void answerNextDialog(const QString& text)
{
    auto* looking = new QTimer(qApp);
    QObject::connect(looking, &QTimer::timeout, looking, [looking, text] {
        const QWidget* dialog = QApplication::activeModalWidget();
        if (QWidget* field = dialog ? dialog->focusWidget() : nullptr) {
            looking->stop();
            QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(field, text);
            QTest::keyClick(field, Qt::Key_Return);
        }
    });
    looking->start(10);
}

} // namespace ks::test
