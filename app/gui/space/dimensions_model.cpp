#include "app/gui/space/dimensions_model.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/common/theme.h"
#include "core/base/text.h"
#include "core/workspace/filter_text.h"
#include "core/workspace/workspace.h"

#include <QFont>
#include <QGuiApplication>

#include <algorithm>

namespace ks::gui {
namespace {

/// A tree lays out every row of an open branch, and a dimension may have a million values.
constexpr int valuesPerFetch = 5000;

/// An index holds 0 for a dimension, and for a value its dimension's number plus one.
bool isValue(const QModelIndex& index)
{
    return index.internalId() != 0;
}

} // namespace

DimensionsModel::DimensionsModel(Workspace& workspace, QObject* parent)
    : QAbstractItemModel(parent), m_workspace(workspace)
{
    connect(&workspace, &Workspace::documentChanged, this, &DimensionsModel::showDocument);
    connect(&workspace, &Workspace::filterChanged, this, &DimensionsModel::showTicks);
    connect(&workspace, &Workspace::valueCountsChanged, this, &DimensionsModel::showCounts);
}

void DimensionsModel::showDocument()
{
    beginResetModel();
    m_spec = m_workspace.document()->spec;
    m_states.clear();
    for (const Dimension& dimension : m_spec->dimensions)
        m_states.push_back({.valuesListed = std::min(static_cast<int>(dimension.values.size()), valuesPerFetch)});
    m_counts = m_unfilteredCounts = nullptr;
    endResetModel();
    showTicks();

    const auto count = [rows = m_workspace.document()->rows](const Progress&) {
        return std::make_shared<const ValueCounts>(rows->valueCounts());
    };
    m_countingUnfiltered.start(count, [this](std::shared_ptr<const ValueCounts> counts) {
        m_unfilteredCounts = std::move(counts);
        announceChange();
    });
}

void DimensionsModel::showTicks()
{
    for (std::size_t i = 0; i < m_states.size(); ++i)
        m_states[i].ticked = tickedValues(m_workspace.filter(), m_spec->dimensions[i]);
    announceChange();
}

void DimensionsModel::showCounts()
{
    m_counts = m_workspace.valueCounts();
    for (std::size_t i = 0; i < m_states.size(); ++i) {
        const std::vector<Count>& counts = (*m_counts)[i];
        m_states[i].mostRows = std::ranges::max(counts);
        m_states[i].valuesInUse = counts.size() - std::ranges::count(counts, Count(0));
    }
    announceChange();
}

void DimensionsModel::announceChange()
{
    for (int row = 0; row < rowCount(); ++row) {
        const QModelIndex dimension = index(row, NameColumn);
        emit dataChanged(dimension, index(row, RowsColumn));
        emit dataChanged(index(0, NameColumn, dimension), index(rowCount(dimension) - 1, RowsColumn, dimension));
    }
}

QModelIndex DimensionsModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, parent.row() + 1) : QModelIndex();
}

QModelIndex DimensionsModel::parent(const QModelIndex& child) const
{
    return isValue(child) ? index(static_cast<int>(child.internalId() - 1), NameColumn) : QModelIndex();
}

int DimensionsModel::rowCount(const QModelIndex& parent) const
{
    if (!parent.isValid())
        return static_cast<int>(m_states.size());
    return isValue(parent) || parent.column() != NameColumn ? 0 : m_states[parent.row()].valuesListed;
}

int DimensionsModel::columnCount(const QModelIndex& /*parent*/) const
{
    return 2;
}

bool DimensionsModel::canFetchMore(const QModelIndex& parent) const
{
    const int listed = parent.isValid() ? rowCount(parent) : 0;
    return listed > 0 && listed < std::ssize(m_spec->dimensions[parent.row()].values);
}

void DimensionsModel::fetchMore(const QModelIndex& parent)
{
    if (!canFetchMore(parent))
        return;
    int& listed = m_states[parent.row()].valuesListed;
    const int wanted =
        std::min(static_cast<int>(m_spec->dimensions[parent.row()].values.size()), listed + valuesPerFetch);
    beginInsertRows(parent, listed, wanted - 1);
    listed = wanted;
    endInsertRows();
}

QVariant DimensionsModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignVCenter | (index.column() == RowsColumn ? Qt::AlignRight : Qt::AlignLeft));
    return isValue(index) ? valueData(index.internalId() - 1, index.row(), index.column(), role)
                          : dimensionData(index.row(), index.column(), role);
}

QVariant DimensionsModel::dimensionData(std::size_t dimension, int column, int role) const
{
    const Dimension& declared = m_spec->dimensions[dimension];
    const std::size_t inUse = m_counts ? m_states[dimension].valuesInUse : declared.values.size();
    if (role == Qt::ToolTipRole)
        return plainToolTip(qs(declared.name) + ": " + qs(declared.effect()));
    if (column == NameColumn && role == Qt::FontRole) {
        QFont font;
        font.setBold(!declared.isExportOnly);
        font.setItalic(declared.isExportOnly);
        return font;
    }
    if (column == NameColumn)
        return role == Qt::DisplayRole ? qs(declared.name) : QVariant();
    if (role == Qt::ForegroundRole)
        return toneColor(m_states[dimension].ticked.empty() ? Tone::Muted : Tone::Accent, QGuiApplication::palette());
    if (role != Qt::DisplayRole)
        return {};
    if (declared.isExportOnly)
        return tr("to export");
    if (declared.values.size() == 1)
        return "= " + qs(toText(declared.values.front()));
    if (inUse == declared.values.size())
        return qs(countOf(inUse, "value"));
    return tr("%1 of %2").arg(qs(groupDigits(inUse)), qs(groupDigits(declared.values.size())));
}

QVariant DimensionsModel::valueData(std::size_t dimension, std::uint32_t position, int column, int role) const
{
    const DimensionState& state = m_states[dimension];
    const std::optional<Count> rows = m_counts ? std::optional((*m_counts)[dimension][position]) : std::nullopt;
    const bool isNeverUsed = m_unfilteredCounts && (*m_unfilteredCounts)[dimension][position] == 0;
    switch (role) {
    case Qt::DisplayRole:
        if (column == NameColumn)
            return qs(toText(m_spec->dimensions[dimension].values[position]));
        return isNeverUsed ? tr("unused") : rows ? qs(formatCount(*rows)) : QString();
    case Qt::CheckStateRole:
        if (column != NameColumn)
            return {};
        return std::ranges::binary_search(state.ticked, position) ? Qt::Checked : Qt::Unchecked;
    case Qt::ForegroundRole:
        if (!isNeverUsed && rows != 0)
            return {};
        return toneColor(isNeverUsed ? Tone::Warning : Tone::Muted, QGuiApplication::palette());
    case Qt::ToolTipRole:
        if (isNeverUsed)
            return tr("The constraints leave no config with this value");
        return rows ? tr("%1 under the current filter").arg(qs(countOf(*rows, "config"))) : QString();
    case barRole: return column == RowsColumn && rows > 0 ? rows->toDouble() / state.mostRows.toDouble() : 0.0;
    default: return {};
    }
}

bool DimensionsModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::CheckStateRole || !isValue(index))
        return false;
    const std::size_t dimension = index.internalId() - 1;
    const auto position = static_cast<std::uint32_t>(index.row());
    std::vector<std::uint32_t> ticked = m_states[dimension].ticked;
    std::erase(ticked, position);
    if (value.toInt() == Qt::Checked)
        ticked.insert(std::ranges::lower_bound(ticked, position), position);
    m_workspace.setFilter(withTickedValues(m_workspace.filter(), m_spec->dimensions[dimension], ticked));
    return true;
}

Qt::ItemFlags DimensionsModel::flags(const QModelIndex& index) const
{
    const bool hasTick = isValue(index) && index.column() == NameColumn;
    return QAbstractItemModel::flags(index) | (hasTick ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

} // namespace ks::gui
