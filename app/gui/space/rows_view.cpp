#include "app/gui/space/rows_view.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/space/config_table.h"
#include "app/gui/space/row_scroll_bar.h"
#include "core/workspace/workspace.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>

#include <algorithm>

namespace ks::gui {

RowsView::RowsView(Workspace& shown)
    : SpaceView(shown), m_table(new ConfigTable), m_columnsMenu(new QMenu(tr("Col&umns"), this)),
      m_sortMenu(new QMenu(tr("S&ort by"), this)), m_columns(shown)
{
    m_table->setObjectName("configs");
    m_table->setAccessibleName(tr("Configs"));
    m_table->horizontalHeader()->setContextMenuPolicy(Qt::CustomContextMenu);
    m_columnsMenu->setToolTipsVisible(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_table->withScrollBar());

    m_refreshing.setInterval(100);
    m_refreshing.setSingleShot(true);
    connect(&m_refreshing, &QTimer::timeout, m_table, &ConfigTable::refresh);
    connect(&shown, &Workspace::columnValuesChanged, this, [this] {
        if (isVisible() && !m_refreshing.isActive())
            m_refreshing.start();
    });
    connect(&shown, &Workspace::columnsChanged, this, &RowsView::showRows);
    connect(&shown, &Workspace::queryFailed, this, [this] { m_table->showSort(workspace().sort()); });
    connect(&shown, &Workspace::selectionChanged, this, [this] { m_table->showSelection(workspace().selection()); });
    connect(&shown, &Workspace::currentConfigChanged, this, &RowsView::revealCurrent);
    connect(&shown, &Workspace::rowsChanged, &m_locating, &LatestJob::cancel);

    connect(m_table, &ConfigTable::currentPicked, &shown, &Workspace::setCurrentConfig);
    connect(m_table, &ConfigTable::selectionEdited, &shown, &Workspace::setSelection);
    connect(m_table, &ConfigTable::sortPicked, &shown, &Workspace::setSort);
    connect(&m_table->page(), &PageModel::pageShown, this, [this] {
        if (m_table->page().rows() == workspace().rows())
            workspace().setVisibleConfigs(m_table->page().configs());
    });
    connect(m_columnsMenu, &QMenu::aboutToShow, this, &RowsView::fillColumnsMenu);
    connect(m_sortMenu, &QMenu::aboutToShow, this, &RowsView::fillSortMenu);
    connect(m_table->horizontalHeader(), &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { m_columnsMenu->popup(m_table->horizontalHeader()->mapToGlobal(at)); });
}

std::vector<Column> RowsView::extraColumns() const
{
    std::vector<Column> columns = workspace().columns();
    std::erase_if(columns, [this](const Column& column) { return column.name == "id" || !m_columns.isShown(column); });
    return columns;
}

void RowsView::showRows()
{
    m_table->setContent(workspace().rows(), m_columns.shown());
    m_table->showSort(workspace().sort());
    m_table->showSelection(workspace().selection());
    const std::tuple query{workspace().document()->request.path, workspace().appliedFilter(),
                           workspace().appliedSort()};
    if (std::exchange(m_shownQuery, query) != query)
        m_table->rowScrollBar()->scrollTo(0);
}

void RowsView::revealCurrent()
{
    const std::optional<Config>& current = workspace().currentConfig();
    m_table->showCurrent(current);
    m_locating.cancel();
    const PageModel& page = m_table->page();
    const bool isSettled = page.rows() == workspace().rows();
    if (!current || !isSettled || std::ranges::count(page.configs(), *current) > 0)
        return;
    m_locating.start([rows = workspace().rows(), config = *current](const Progress&) { return rows->rowOf(config); },
                     [this](const std::optional<Count>& row) {
                         if (row)
                             m_table->centerOn(*row);
                     });
}

void RowsView::fillColumnsMenu()
{
    m_columnsMenu->clear();
    for (const Column& column : m_columns.all()) {
        QAction* action =
            m_columnsMenu->addAction(plainMenuText(qs(column.name)), this, [this, name = column.name](bool shown) {
                m_columns.setShown(name, shown);
                showRows();
            });
        action->setCheckable(true);
        action->setChecked(m_columns.isShown(column));
        action->setToolTip(plainToolTip(qs(column.help)));
    }
}

void RowsView::fillSortMenu()
{
    m_sortMenu->clear();
    const SortKey sort = workspace().sort();
    const auto offer = [this](const QString& text, const SortKey& key, bool isChosen) {
        QAction* action = m_sortMenu->addAction(text, this, [this, key] { workspace().setSort(key); });
        action->setCheckable(true);
        action->setChecked(isChosen);
        return action;
    };
    offer(tr("&Canonical order"), {}, sort.column.empty());
    offer(tr("&Descending"), {sort.column, !sort.descending}, sort.descending)->setEnabled(!sort.column.empty());
    m_sortMenu->addSeparator();
    for (const Column& column : m_columns.shown())
        offer(plainMenuText(qs(column.name)), {column.name, sort.descending}, column.name == sort.column);
}

} // namespace ks::gui
