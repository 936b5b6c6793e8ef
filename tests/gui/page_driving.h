#pragma once

#include "tests/support/fixtures.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTest>
#include <QTimer>

#include <filesystem>

namespace ks::test {

/// The text of every label that can be seen.
inline QString visibleText(const QWidget& root)
{
    QStringList texts;
    for (const QLabel* label : root.findChildren<QLabel*>()) {
        if (label->isVisible())
            texts << label->text();
    }
    return texts.join('\n');
}

/// The widget that can be seen and has this accessible name or, for a button, this text.
template <typename Widget>
Widget* visibleWidget(const QWidget& root, const QString& name)
{
    for (Widget* widget : root.findChildren<Widget*>()) {
        const bool isNamed =
            widget->accessibleName() == name || widget->property("text").toString().remove('&') == name;
        if (widget->isVisible() && isNamed)
            return widget;
    }
    return nullptr;
}

inline void clickButton(const QWidget& root, const QString& text)
{
    AWAIT(visibleWidget<QAbstractButton>(root, text) && visibleWidget<QAbstractButton>(root, text)->isEnabled());
    QTest::mouseClick(visibleWidget<QAbstractButton>(root, text), Qt::LeftButton);
}

inline void clickRow(QAbstractItemView& view, int row, Qt::KeyboardModifiers modifiers = {})
{
    QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers,
                      view.visualRect(view.model()->index(row, 0)).center());
}

/// The cells of a row, joined by " | ".
inline QString rowText(const QAbstractItemView& view, int row)
{
    QStringList cells;
    for (int column = 0; column < view.model()->columnCount(); ++column)
        cells << view.model()->index(row, column).data().toString();
    return cells.join(" | ");
}

inline void dragMouse(QWidget& widget, const QPoint& from, const QPoint& to)
{
    QTest::mousePress(&widget, Qt::LeftButton, {}, from);
    QTest::mouseMove(&widget, to);
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, to);
}

/// Acts on the next dialog of this kind to open, which blocks whoever opens it.
template <typename Dialog>
void whenDialogOpens(const std::function<void(Dialog&)>& act)
{
    auto* watch = new QTimer(qApp);
    QObject::connect(watch, &QTimer::timeout, watch, [watch, act] {
        if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
            watch->stop();
            watch->deleteLater();
            act(*dialog);
        }
    });
    watch->start(10);
}

inline void answerFileDialog(const std::filesystem::path& path)
{
    whenDialogOpens<QFileDialog>([path](QFileDialog& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        name->setText(QString::fromStdString(path.string()));
        QTest::keyClick(name, Qt::Key_Return);
    });
}

} // namespace ks::test
