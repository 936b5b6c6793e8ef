#include "app/gui/window/page_tabs.h"

#include "app/gui/common/actions.h"
#include "app/gui/common/page.h"

#include <QMenu>
#include <QStackedWidget>

namespace ks::gui {

PageTabs::PageTabs(QWidget* startPage, const QList<Page*>& pages, QWidget* parent)
    : QTabWidget(parent), m_pages(pages), m_firstTab(new QStackedWidget), m_pageMenu(new QMenu(tr("&Page"), this))
{
    m_firstTab->addWidget(startPage);
    m_firstTab->addWidget(pages.front());
    const QStringList titles{tr("Space"), tr("Tiles"), tr("Profile"), tr("Results")};
    for (const QString& title : titles) {
        const int index = addTab(count() == 0 ? static_cast<QWidget*>(m_firstTab) : pages[count()], title);
        const QAction* action = addCommand(this, title, QString("Ctrl+%1").arg(index + 1), [this, index] {
            setCurrentIndex(index);
            currentPage()->setFocus();
        });
        setTabToolTip(index, action->toolTip());
    }
    setTabText(0, tr("Start"));
    connect(this, &QTabWidget::currentChanged, this, &PageTabs::fillPageMenu);
    fillPageMenu();
}

void PageTabs::leaveStartPage()
{
    if (m_firstTab->count() == 1)
        return;
    QWidget* startPage = m_firstTab->widget(0);
    m_firstTab->removeWidget(startPage);
    startPage->deleteLater();
    setTabText(0, actions().front()->text());
    fillPageMenu();
    currentPage()->setFocus();
}

void PageTabs::fillPageMenu()
{
    m_pageMenu->clear();
    if (currentIndex() > 0 || m_firstTab->count() == 1)
        m_pageMenu->addActions(currentPage()->actions());
    m_pageMenu->setEnabled(!m_pageMenu->isEmpty());
}

} // namespace ks::gui
