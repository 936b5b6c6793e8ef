#include "app/gui/window/panels.h"

#include <QAction>
#include <QDockWidget>
#include <QMainWindow>
#include <QSettings>

namespace ks::gui {
namespace {

constexpr auto layoutKey = "panelLayout";

} // namespace

Panels::Panels(QMainWindow* window)
    : QObject(window), m_window(window), m_reset(new QAction(tr("&Reset the panels"), this))
{
    m_reset->setShortcut(tr("Ctrl+Alt+0"));
    m_reset->setEnabled(false);
    connect(m_reset, &QAction::triggered, this, &Panels::arrangeAsAtFirst);
}

void Panels::add(const QString& title, QWidget* content, Qt::DockWidgetArea side, int share)
{
    auto* dock = new QDockWidget(title, m_window);
    dock->setObjectName(title);
    dock->setWidget(content);
    m_window->addDockWidget(side, dock);
    dock->hide();
    m_panels.append({dock, side, share});

    QAction* toggle = m_toggles.emplace_back(dock->toggleViewAction());
    toggle->setShortcut(QString("Ctrl+Alt+%1").arg(m_toggles.size()));
    toggle->setEnabled(false);
}

void Panels::reveal()
{
    if (m_reset->isEnabled())
        return;
    for (QAction* action : actions())
        action->setEnabled(true);
    if (!m_window->restoreState(QSettings().value(layoutKey).toByteArray()))
        arrangeAsAtFirst();
}

void Panels::remember() const
{
    if (m_reset->isEnabled())
        QSettings().setValue(layoutKey, m_window->saveState());
}

void Panels::arrangeAsAtFirst()
{
    QList<QDockWidget*> docks;
    QList<int> heights;
    for (const auto& [dock, side, share] : std::as_const(m_panels)) {
        dock->setFloating(false);
        m_window->addDockWidget(side, dock);
        dock->show();
        docks << dock;
        heights << 1000 * share;
    }
    m_window->resizeDocks(docks, heights, Qt::Vertical);
    m_window->resizeDocks(docks, QList<int>(docks.size(), m_window->fontMetrics().horizontalAdvance(QString(30, '0'))),
                          Qt::Horizontal);
}

} // namespace ks::gui
