#pragma once

#include "app/gui/space/space_view.h"
#include "app/gui/space/table_columns.h"
#include "core/space/query.h"
#include "core/workspace/latest_job.h"

#include <QTimer>

class QMenu;

namespace ks::gui {

class ConfigTable;

/// Binds a ConfigTable to the workspace's rows, columns, sort, selection and current config.
class RowsView : public SpaceView {
    Q_OBJECT

public:
    explicit RowsView(Workspace& workspace);

    ConfigTable* table() const { return m_table; }
    QMenu* columnsMenu() const { return m_columnsMenu; }
    QMenu* sortMenu() const { return m_sortMenu; }
    /// The shown columns that are neither the ID nor a dimension.
    std::vector<Column> extraColumns() const;

protected:
    void showRows() override;

private:
    void revealCurrent();
    void fillColumnsMenu();
    void fillSortMenu();

    ConfigTable* m_table;
    QMenu* m_columnsMenu;
    QMenu* m_sortMenu;
    TableColumns m_columns;
    QTimer m_refreshing;
    LatestJob m_locating;
    /// The file, filter and sort on show. When they change, the table starts again from the top.
    std::tuple<std::filesystem::path, std::string, SortKey> m_shownQuery;
};

} // namespace ks::gui
