#pragma once

#include "core/space/column.h"

#include <QString>

class QLabel;
class QWidget;

namespace ks::gui {

inline QString qs(std::string_view utf8)
{
    return QString::fromUtf8(utf8);
}

/// A label that shows users' text as text, never as markup, and lets it be copied.
QLabel* plainLabel(const QString& text = {}, QWidget* parent = nullptr);
/// Tool tips guess at markup, so users' text goes through here.
QString plainToolTip(const QString& text);
/// Menus, tabs and buttons take '&' for a shortcut, so users' text goes through here.
QString plainMenuText(QString text);

QString displayText(const Value& value, ColumnFormat format);

} // namespace ks::gui
