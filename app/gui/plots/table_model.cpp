#include "app/gui/plots/table_model.h"

#include "app/gui/common/qt_text.h"

#include <QGuiApplication>

namespace ks::gui {

void TableModel::setTable(Table table)
{
    const int before = rowCount();
    const int after = static_cast<int>(table.rows);
    const auto take = [&] {
        m_table = std::move(table);
        m_worded.clear();
    };
    if (table.headings != m_table.headings) {
        beginResetModel();
        take();
        endResetModel();
        return;
    }
    if (after > before) {
        beginInsertRows({}, before, after - 1);
        take();
        endInsertRows();
    } else if (after < before) {
        beginRemoveRows({}, after, before - 1);
        take();
        endRemoveRows();
    } else {
        take();
    }
    if (after > 0)
        emit dataChanged(index(0, 0), index(after - 1, columnCount() - 1));
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table.rows);
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table.headings.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (!m_worded.contains(index.row()))
        m_worded.insert(index.row(), new std::vector(m_table.cellsOf(index.row())));
    const TableCell& cell = m_worded[index.row()]->at(index.column());
    switch (role) {
    case Qt::DisplayRole: return cell.text;
    case Qt::ToolTipRole: return plainToolTip(cell.text);
    case Qt::TextAlignmentRole: return alignmentOf(index.column());
    case Qt::ForegroundRole:
        return cell.tone ? QVariant(toneColor(*cell.tone, QGuiApplication::palette())) : QVariant();
    case barRole: return cell.bar;
    default: return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    switch (role) {
    case Qt::DisplayRole: return m_table.headings[section].title;
    case Qt::ToolTipRole: return plainToolTip(m_table.headings[section].title);
    case Qt::TextAlignmentRole: return alignmentOf(section);
    default: return {};
    }
}

QVariant TableModel::alignmentOf(int column) const
{
    const bool isNumber = m_table.headings[column].kind == Heading::Kind::Number;
    return ((isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
}

} // namespace ks::gui
