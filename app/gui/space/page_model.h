#pragma once

#include "core/space/column.h"
#include "core/space/row_source.h"
#include "core/workspace/latest_job.h"

#include <QAbstractTableModel>

#include <map>

namespace ks::gui {

/// The few rows of a row source that fit on screen, fetched in the background. Qt's models count rows in `int`, so
/// this one never holds more than a page.
class PageModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// A number from 0 to 1 to draw behind a cell's text.
    static constexpr int barRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    /// The page on show stays until this one has come.
    void fetch(const Rows& rows, const std::vector<Column>& columns, const Count& first, int size);

    const Rows& rows() const { return m_page.rows; }
    const std::vector<Column>& columns() const { return m_page.columns; }
    const Count& firstRow() const { return m_page.first; }
    const std::vector<Config>& configs() const { return m_page.configs; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void pageShown();

private:
    struct Cell {
        std::optional<Value> value;
        std::string problem;
    };
    /// By column name and then by row of the page.
    using Cells = std::map<std::string, std::vector<Cell>>;

    struct Page {
        Rows rows;
        std::vector<Column> columns;
        Count first;
        std::vector<Config> configs;
        Cells cells;
    };

    static Cells computeCells(const Page& page, bool slow, const Progress& progress);
    const Cell* cellAt(const std::string& column, int row) const;
    void show(Page page);
    void resize(int size);
    void announceCells();

    Page m_page;
    int m_size = 0;
    LatestJob m_fetching;
    LatestJob m_completing;
};

} // namespace ks::gui
