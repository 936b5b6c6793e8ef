#include "app/gui/common/banner.h"

#include "app/gui/common/qt_text.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace ks::gui {

Banner::Banner(Closing closing, QWidget* parent) : QWidget(parent), m_label(plainLabel())
{
    m_label->setWordWrap(true);
    m_label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 5, 5, 5);
    layout->addWidget(m_label, 1);
    if (closing == Closing::ByUser) {
        auto* close = new QToolButton;
        close->setText("×");
        close->setAccessibleName(tr("Dismiss"));
        close->setAutoRaise(true);
        connect(close, &QToolButton::clicked, this, &QWidget::hide);
        layout->addWidget(close, 0, Qt::AlignTop);
    }
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void Banner::showMessage(Tone tone, const QString& text)
{
    constexpr qsizetype longestText = 900;
    m_tone = tone;
    m_label->setText(text.size() > longestText ? text.left(longestText) + "…" : text);
    show();
    update();
}

QString Banner::text() const
{
    return m_label->text();
}

void Banner::paintEvent(QPaintEvent* /*event*/)
{
    const QColor tone = toneColor(m_tone, palette());
    QPainter painter(this);
    painter.fillRect(rect(), blend(palette().color(QPalette::Base), tone, 0.13));
    painter.fillRect(0, 0, 4, height(), tone);
}

} // namespace ks::gui
