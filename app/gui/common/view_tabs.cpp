#include "app/gui/common/view_tabs.h"

#include "app/gui/common/theme.h"

#include <QPainter>

namespace ks::gui {

ViewTabs::ViewTabs(const QString& accessibleName, QWidget* parent) : QTabBar(parent)
{
    setAccessibleName(accessibleName);
    setExpanding(false);
}

QSize ViewTabs::tabSizeHint(int index) const
{
    return fontMetrics().size(0, tabText(index)) + QSize(20, 10);
}

void ViewTabs::paintEvent(QPaintEvent* /*event*/)
{
    const QColor accent = toneColor(Tone::Accent, palette());
    const QColor window = palette().color(QPalette::Window);
    QPainter painter(this);
    painter.fillRect(0, height() - 1, width(), 1, blend(window, palette().color(QPalette::Mid), 0.6));
    for (int index = 0; index < count(); ++index) {
        const QRect tab = tabRect(index);
        const bool isCurrent = index == currentIndex();
        if (isCurrent && hasFocus())
            painter.fillRect(tab, blend(window, accent, 0.12));
        if (isCurrent)
            painter.fillRect(tab.left(), height() - 2, tab.width(), 2, accent);
        painter.setPen(isCurrent ? accent : palette().color(QPalette::WindowText));
        painter.drawText(tab, Qt::AlignCenter, tabText(index));
    }
}

} // namespace ks::gui
