#pragma once

#include <QTabWidget>

class QMenu;
class QStackedWidget;

namespace ks::gui {

class Page;

enum class PageName { Space, Tiles, Profile, Results };

/// The four pages; its actions() switch between them. The start page stands in for Space until a file opens.
class PageTabs : public QTabWidget {
    Q_OBJECT

public:
    /// `pages` are in the order of PageName.
    PageTabs(QWidget* startPage, const QList<Page*>& pages, QWidget* parent = nullptr);

    void showPage(PageName page) { setCurrentIndex(static_cast<int>(page)); }
    Page* currentPage() const { return m_pages[currentIndex()]; }
    void leaveStartPage();
    /// Holds the showing page's actions and no others, so that pages may use the same shortcuts.
    QMenu* pageMenu() const { return m_pageMenu; }

private:
    void fillPageMenu();

    QList<Page*> m_pages;
    QStackedWidget* m_firstTab;
    QMenu* m_pageMenu;
};

} // namespace ks::gui
