#include "app/gui/common/qt_text.h"

#include "core/base/text.h"

#include <QLabel>

namespace ks::gui {

QLabel* plainLabel(const QString& text, QWidget* parent)
{
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setText(text);
    return label;
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString plainMenuText(QString text)
{
    return text.replace('&', "&&");
}

QString displayText(const Value& value, ColumnFormat format)
{
    const auto number = toNumber(value);
    if (number && format == ColumnFormat::Milliseconds)
        return qs(formatMilliseconds(*number));
    if (number && format == ColumnFormat::Bytes && *number >= 0)
        return qs(formatBytes(static_cast<std::uint64_t>(*number)));
    if (number && format == ColumnFormat::Fraction)
        return QString::number(*number * 100, 'f', 1) + '%';
    if (std::holds_alternative<double>(value))
        return QString::number(*number, 'g', 6);
    return qs(toText(value));
}

} // namespace ks::gui
