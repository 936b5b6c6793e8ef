#include "app/gui/space/config_table.h"

#include "app/gui/common/theme.h"
#include "app/gui/space/cell_delegate.h"
#include "app/gui/space/row_scroll_bar.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

#include <algorithm>

namespace ks::gui {

ConfigTable::ConfigTable(QWidget* parent)
    : QTableView(parent), m_model(new PageModel(this)), m_scrollBar(new RowScrollBar(this))
{
    setModel(m_model);
    setItemDelegate(new CellDelegate(PageModel::barRole, this));
    setSelectionMode(NoSelection);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollMode(ScrollPerPixel);
    setFrameShape(QFrame::NoFrame);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setAutoScroll(false);
    setTabKeyNavigation(false);
    setCornerButtonEnabled(false);
    verticalHeader()->setMinimumSectionSize(0);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->viewport()->installEventFilter(this);
    horizontalHeader()->setHighlightSections(false);

    connect(m_scrollBar, &RowScrollBar::scrolled, this, &ConfigTable::refresh);
    connect(m_model, &PageModel::pageShown, this, &ConfigTable::showPage);
    connect(m_model, &PageModel::modelReset, this, [this] { m_neededWidths.clear(); });
    connect(m_model, &PageModel::dataChanged, this, &ConfigTable::fitColumns);
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &ConfigTable::cycleSort);
}

QWidget* ConfigTable::withScrollBar()
{
    auto* both = new QWidget;
    auto* layout = new QHBoxLayout(both);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(this);
    layout->addWidget(m_scrollBar);
    return both;
}

void ConfigTable::setContent(Rows rows, std::vector<Column> columns)
{
    if (!m_rows || rows->spec()->file != m_rows->spec()->file)
        m_neededWidths.clear();
    if (rows != m_rows) {
        m_selection.forgetRanges();
        m_cursorAwaitsPage = false;
    }
    m_rows = std::move(rows);
    m_columns = std::move(columns);
    m_scrollBar->setExtent(m_rows->count(), m_pageSize);
    refresh();
}

void ConfigTable::refresh()
{
    // The extra row fills the part of a row that is left at the bottom.
    if (m_rows)
        m_model->fetch(m_rows, m_columns, m_scrollBar->firstRow(), m_pageSize + 1);
}

void ConfigTable::showSort(const SortKey& sort)
{
    m_sort = sort;
    const auto& columns = m_model->columns();
    const auto sorted = std::ranges::find(columns, sort.column, &Column::name);
    horizontalHeader()->setSortIndicatorShown(sorted != columns.end());
    horizontalHeader()->setSortIndicator(sorted == columns.end() ? -1 : static_cast<int>(sorted - columns.begin()),
                                         sort.descending ? Qt::DescendingOrder : Qt::AscendingOrder);
}

void ConfigTable::showSelection(Rows selection)
{
    m_selection.adopt(std::move(selection));
    markRows();
}

void ConfigTable::showCurrent(std::optional<Config> current)
{
    m_current = std::move(current);
    followCursor();
}

void ConfigTable::centerOn(const Count& row)
{
    m_scrollBar->scrollTo(stepped(row, -m_pageSize / 2, row));
}

void ConfigTable::goTo(const Count& row)
{
    centerOn(row);
    moveTo(row, Qt::NoModifier);
}

void ConfigTable::moveTo(const Count& row, Qt::KeyboardModifiers modifiers)
{
    if (modifiers.testFlag(Qt::ShiftModifier))
        m_selection.extendTo(m_rows, row);
    else if (!modifiers.testFlag(Qt::ControlModifier))
        m_selection.selectOnly(m_rows, row);
    m_cursor = row;
    m_cursorAwaitsPage = true;
    m_scrollBar->reveal(row);
    emit selectionEdited(m_selection.selected());
    followCursor();
    markRows();
}

void ConfigTable::showPage()
{
    showSort(m_sort);
    followCursor();
    markRows();
}

void ConfigTable::followCursor()
{
    if (m_model->rows() != m_rows)
        return;
    const std::vector<Config>& configs = m_model->configs();
    const Count& first = m_model->firstRow();
    if (m_cursorAwaitsPage && m_cursor >= first && m_cursor < first + configs.size()) {
        m_cursorAwaitsPage = false;
        m_current = configs[(m_cursor - first).clamped()];
        emit currentPicked(Config(*m_current));
    }
    const auto current = std::ranges::find(configs, m_current);
    const int row = current == configs.end() ? -1 : static_cast<int>(current - configs.begin());
    if (row >= 0 && !m_cursorAwaitsPage)
        m_cursor = first + row;
    selectionModel()->setCurrentIndex(m_model->index(row, 0), QItemSelectionModel::NoUpdate);
    viewport()->update();
}

void ConfigTable::markRows()
{
    QItemSelection marked;
    const bool isFresh = m_model->rows() == m_rows;
    for (int row = 0; isFresh && row < m_model->rowCount(); ++row) {
        if (m_selection.contains(m_model->firstRow() + row, m_model->configs()[row]))
            marked.select(m_model->index(row, 0), m_model->index(row, 0));
    }
    selectionModel()->select(marked, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void ConfigTable::fitColumns()
{
    // Columns only ever widen, so that they hold still while the table scrolls.
    constexpr int widest = 320;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const QString name = m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        int needed = fontMetrics().horizontalAdvance(name) + 4;
        for (int row = 0; row < m_model->rowCount(); ++row)
            needed = std::max(needed, fontMetrics().horizontalAdvance(m_model->index(row, column).data().toString()));
        needed = std::min(needed + 2 * CellDelegate::padding + 2, widest);
        int& known = m_neededWidths[name];
        if (needed > known)
            setColumnWidth(column, known = std::max(known, needed));
    }
}

void ConfigTable::cycleSort(int section)
{
    const std::string& column = m_model->columns()[section].name;
    const SortKey next = column != m_sort.column ? SortKey{column}
                         : m_sort.descending     ? SortKey()
                                                 : SortKey{column, true};
    showSort(next);
    emit sortPicked(next);
}

void ConfigTable::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (const int row = currentIndex().row(); row >= 0)
        QPainter(viewport())
            .fillRect(0, rowViewportPosition(row), 3, rowHeight(row), toneColor(Tone::Accent, palette()));
}

void ConfigTable::updateGeometries()
{
    QTableView::updateGeometries();
    const int pageSize = std::max(1, viewport()->height() / verticalHeader()->defaultSectionSize());
    if (std::exchange(m_pageSize, pageSize) != pageSize && m_rows) {
        m_scrollBar->setExtent(m_rows->count(), m_pageSize);
        refresh();
    }
}

std::optional<Count> ConfigTable::rowAtHeight(int y) const
{
    const int row = rowAt(y);
    return row >= 0 && m_model->rows() == m_rows ? std::optional(m_model->firstRow() + row) : std::nullopt;
}

std::optional<Count> ConfigTable::rowForKey(int key) const
{
    Count last = m_rows->count() - 1;
    switch (key) {
    case Qt::Key_Up: return stepped(m_cursor, -1, last);
    case Qt::Key_Down: return stepped(m_cursor, 1, last);
    case Qt::Key_PageUp: return stepped(m_cursor, -m_pageSize, last);
    case Qt::Key_PageDown: return stepped(m_cursor, m_pageSize, last);
    case Qt::Key_Home: return 0;
    case Qt::Key_End: return last;
    default: return std::nullopt;
    }
}

void ConfigTable::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const bool hasRows = m_rows && m_rows->count() > 0;
    if (const auto row = hasRows ? rowForKey(key) : std::nullopt) {
        moveTo(*row, event->modifiers());
    } else if (key == Qt::Key_Space && hasRows && m_cursor < m_rows->count()) {
        m_selection.toggle(m_rows, m_cursor);
        moveTo(m_cursor, Qt::ControlModifier);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_current) {
        emit configActivated(Config(*m_current));
    } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() + (key == Qt::Key_Left ? -80 : 80));
    } else {
        event->ignore();
    }
}

void ConfigTable::mousePressEvent(QMouseEvent* event)
{
    const int y = event->position().toPoint().y();
    const auto row = rowAtHeight(y);
    if (!row)
        return;
    const bool keepsSelection = event->button() != Qt::LeftButton && selectionModel()->isRowSelected(rowAt(y));
    if (!keepsSelection && event->modifiers() == Qt::ControlModifier)
        m_selection.toggle(m_rows, *row);
    moveTo(*row, keepsSelection ? Qt::ControlModifier : event->modifiers());
}

void ConfigTable::mouseMoveEvent(QMouseEvent* event)
{
    if (!event->buttons().testFlag(Qt::LeftButton) || !m_rows || m_rows->count() == 0)
        return;
    const int y = event->position().toPoint().y();
    const int rowsDown = y < 0 ? -1 : std::min(y / verticalHeader()->defaultSectionSize(), m_pageSize);
    if (const Count row = stepped(m_scrollBar->firstRow(), rowsDown, m_rows->count() - 1); row != m_cursor)
        moveTo(row, Qt::ShiftModifier);
}

void ConfigTable::mouseReleaseEvent(QMouseEvent* /*event*/) {}

void ConfigTable::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const int y = event->position().toPoint().y(); rowAtHeight(y))
        emit configActivated(Config(m_model->configs()[rowAt(y)]));
}

void ConfigTable::wheelEvent(QWheelEvent* event)
{
    const bool isSideways = std::abs(event->angleDelta().x()) > std::abs(event->angleDelta().y()) ||
                            event->modifiers().testFlag(Qt::ShiftModifier);
    QApplication::sendEvent(isSideways ? horizontalScrollBar() : m_scrollBar, event);
}

bool ConfigTable::eventFilter(QObject* watched, QEvent* event)
{
    // A press on a row's number is a press on the row.
    if (watched == verticalHeader()->viewport() && event->type() == QEvent::MouseButtonPress) {
        mousePressEvent(static_cast<QMouseEvent*>(event));
        return true;
    }
    return QTableView::eventFilter(watched, event);
}

} // namespace ks::gui
