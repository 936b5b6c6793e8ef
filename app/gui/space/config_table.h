#pragma once

#include "app/gui/space/page_model.h"
#include "app/gui/space/table_selection.h"
#include "core/space/query.h"

#include <QTableView>

namespace ks::gui {

class RowScrollBar;

/// A table of any number of rows. The view holds one page; the scroll position, cursor and selection are its own.
class ConfigTable : public QTableView {
    Q_OBJECT

public:
    explicit ConfigTable(QWidget* parent = nullptr);

    const PageModel& page() const { return *m_model; }
    /// A new widget that owns the table and has its scroll bar beside it.
    QWidget* withScrollBar();
    RowScrollBar* rowScrollBar() const { return m_scrollBar; }

    void setContent(Rows rows, std::vector<Column> columns);
    /// Reads the columns' values again.
    void refresh();
    void showSort(const SortKey& sort);
    void showSelection(Rows selection);
    void showCurrent(std::optional<Config> current);

    void centerOn(const Count& row);
    /// Scrolls to the row and selects it.
    void goTo(const Count& row);

signals:
    void currentPicked(const ks::Config& config);
    void selectionEdited(const ks::Rows& selection);
    void sortPicked(const ks::SortKey& sort);
    void configActivated(const ks::Config& config);

protected:
    void paintEvent(QPaintEvent* event) override;
    void updateGeometries() override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::optional<Count> rowAtHeight(int y) const;
    std::optional<Count> rowForKey(int key) const;
    void moveTo(const Count& row, Qt::KeyboardModifiers modifiers);
    void showPage();
    void followCursor();
    void markRows();
    void fitColumns();
    void cycleSort(int section);

    PageModel* m_model;
    RowScrollBar* m_scrollBar;
    Rows m_rows;
    std::vector<Column> m_columns;
    SortKey m_sort;
    TableSelection m_selection;
    std::optional<Config> m_current;
    Count m_cursor;
    /// The user moved the cursor to a row whose page has not come yet.
    bool m_cursorAwaitsPage = false;
    int m_pageSize = 1;
    QHash<QString, int> m_neededWidths;
};

} // namespace ks::gui
