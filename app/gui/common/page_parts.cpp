#include "app/gui/common/page_parts.h"

#include "app/gui/common/qt_text.h"

#include <QAction>
#include <QPushButton>
#include <QVBoxLayout>

namespace ks::gui {
namespace {

QLabel* labelIn(Voice voice, const QString& text = {})
{
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setBold(voice == Voice::Strong || voice == Voice::Large);
    if (voice == Voice::Large && font.pointSizeF() > 0)
        font.setPointSizeF(font.pointSizeF() * 1.4);
    label->setFont(font);
    if (voice == Voice::Quiet)
        label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

} // namespace

QLabel* paragraph(Voice voice, const QString& text)
{
    QLabel* label = labelIn(voice, text);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

void showText(QLabel& label, const QString& text)
{
    label.setText(text);
    label.setHidden(text.isEmpty());
}

QPushButton* buttonFor(QAction& action, const QString& text)
{
    auto* button = new QPushButton(text);
    const auto follow = [button, &action] {
        button->setEnabled(action.isEnabled());
        button->setCheckable(action.isCheckable());
        button->setChecked(action.isChecked());
        button->setToolTip(action.toolTip());
    };
    follow();
    QObject::connect(&action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, &action, &QAction::trigger);
    return button;
}

Figure::Figure(QWidget* parent) : QWidget(parent), m_value(labelIn(Voice::Large)), m_caption(labelIn(Voice::Quiet))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 22, 0);
    layout->setSpacing(0);
    layout->addWidget(m_value);
    layout->addWidget(m_caption);
    setMinimumWidth(1);
}

void Figure::set(const QString& value, const QString& caption)
{
    m_value->setText(value);
    m_caption->setText(caption);
    setHidden(value.isEmpty());
}

EmptyState::EmptyState(QWidget* parent)
    : QWidget(parent), m_title(paragraph(Voice::Large)), m_advice(paragraph(Voice::Quiet)), m_button(new QPushButton)
{
    auto* column = new QVBoxLayout;
    column->setSpacing(10);
    column->addStretch(2);
    for (QLabel* label : {m_title, m_advice}) {
        label->setAlignment(Qt::AlignCenter);
        column->addWidget(label);
    }
    column->addSpacing(4);
    column->addWidget(m_button, 0, Qt::AlignHCenter);
    column->addStretch(3);

    auto* layout = new QHBoxLayout(this);
    layout->addStretch(1);
    layout->addLayout(column, 4);
    layout->addStretch(1);
    connect(m_button, &QPushButton::clicked, this, &EmptyState::actionTaken);
}

void EmptyState::set(const QString& title, const QString& advice, const QString& action)
{
    m_title->setText(title);
    m_advice->setText(advice);
    m_button->setText(action);
    m_button->setHidden(action.isEmpty());
}

} // namespace ks::gui
