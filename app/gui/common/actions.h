#pragma once

#include <QAction>
#include <QWidget>

namespace ks::gui {

enum class Glyph { Play, Stop, Back, Forward, Search };

/// A small icon that reads in both themes and at any scale.
QIcon glyphIcon(Glyph glyph);

inline void addSeparator(QWidget* owner)
{
    auto* separator = new QAction(owner);
    separator->setSeparator(true);
    owner->addAction(separator);
}

/// An action that `owner` lists among its actions(), with the shortcut in its tool tip.
template <typename Slot>
QAction* addCommand(QWidget* owner, const QString& text, const QKeySequence& shortcut, Slot slot)
{
    auto* action = new QAction(text, owner);
    action->setShortcut(shortcut);
    action->setToolTip(QString("%1 (%2)").arg(action->toolTip(), shortcut.toString(QKeySequence::NativeText)));
    QObject::connect(action, &QAction::triggered, owner, std::move(slot));
    owner->addAction(action);
    return action;
}

} // namespace ks::gui
