#pragma once

#include "app/gui/common/theme.h"

#include <QAbstractTableModel>
#include <QCache>

#include <functional>
#include <optional>

namespace ks::gui {

struct TableCell {
    QString text;
    std::optional<Tone> tone;
    double bar = 0; ///< The share of the cell, from 0 to 1, that a bar behind the text fills.
};

struct Heading {
    /// A number is set to the right. Long columns share the width that the others leave, and are elided.
    enum class Kind { Text, Number, Long };

    QString title;
    Kind kind = Kind::Text;

    bool operator==(const Heading&) const = default;
};

/// A read-only table as a value. Cells are worded when they are seen, so its length costs nothing.
struct Table {
    std::vector<Heading> headings;
    std::size_t rows = 0;
    std::function<std::vector<TableCell>(std::size_t row)> cellsOf;
};

class TableModel : public QAbstractTableModel {
public:
    static constexpr int barRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    /// With the same headings as before, views keep their scroll position and current row.
    void setTable(Table table);
    const std::vector<Heading>& headings() const { return m_table.headings; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QVariant alignmentOf(int column) const;

    Table m_table;
    mutable QCache<int, std::vector<TableCell>> m_worded;
};

} // namespace ks::gui
