#pragma once

#include "core/space/row_source.h"
#include "core/workspace/latest_job.h"

#include <QAbstractItemModel>

namespace ks {
class Workspace;
}

namespace ks::gui {

/// Each dimension with its values under it. A value has a tick, which edits the filter, and its number of rows.
class DimensionsModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum ColumnIndex { NameColumn, RowsColumn };
    /// A value's rows as a share of those of its dimension's commonest value.
    static constexpr int barRole = Qt::UserRole;

    explicit DimensionsModel(Workspace& workspace, QObject* parent = nullptr);

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

private:
    struct DimensionState {
        std::vector<std::uint32_t> ticked;
        Count mostRows;
        std::size_t valuesInUse = 0;
        int valuesListed = 0;
    };

    void showDocument();
    void showTicks();
    void showCounts();
    void announceChange();
    QVariant dimensionData(std::size_t dimension, int column, int role) const;
    QVariant valueData(std::size_t dimension, std::uint32_t position, int column, int role) const;

    Workspace& m_workspace;
    std::shared_ptr<const KernelSpec> m_spec;
    std::vector<DimensionState> m_states;
    std::shared_ptr<const ValueCounts> m_counts;
    std::shared_ptr<const ValueCounts> m_unfilteredCounts;
    LatestJob m_countingUnfiltered;
};

} // namespace ks::gui
