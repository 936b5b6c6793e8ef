#include "app/gui/space/page_model.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/common/theme.h"
#include "core/base/text.h"

#include <QGuiApplication>

#include <algorithm>

namespace ks::gui {
namespace {

int alignmentOf(const Column& column)
{
    return static_cast<int>(Qt::AlignVCenter | (column.isText ? Qt::AlignLeft : Qt::AlignRight));
}

} // namespace

void PageModel::fetch(const Rows& rows, const std::vector<Column>& columns, const Count& first, int size)
{
    const auto work = [wanted = Page{rows, columns, first}, size](const Progress& progress) {
        Page page = wanted;
        if (page.first < page.rows->count()) {
            page.rows->visit(page.first, [&](const Config& config) {
                page.configs.push_back(config);
                return std::ssize(page.configs) < size;
            });
        }
        page.cells = computeCells(page, false, progress);
        return page;
    };
    m_fetching.start(work, [this](Page page) { show(std::move(page)); });
}

PageModel::Cells PageModel::computeCells(const Page& page, bool slow, const Progress& progress)
{
    Cells cells;
    for (const Column& column : page.columns) {
        if (column.isSlow != slow)
            continue;
        std::vector<Cell>& columnCells = cells[column.name];
        for (const Config& config : page.configs) {
            progress.throwIfCancelled();
            try {
                columnCells.push_back({column.value(config)});
            } catch (const Error& error) {
                columnCells.push_back({.problem = error.what()});
            }
        }
    }
    return cells;
}

void PageModel::show(Page page)
{
    const bool sameColumns = std::ranges::equal(page.columns, m_page.columns, {}, &Column::name, &Column::name);
    const bool sameConfigs = page.rows == m_page.rows && page.configs == m_page.configs;
    const int newSize = static_cast<int>(page.configs.size());
    // The slow cells still hold when only the quick ones, such as times, were refreshed.
    if (sameConfigs)
        page.cells.insert(m_page.cells.begin(), m_page.cells.end());

    if (sameColumns) {
        resize(std::min(m_size, newSize));
        m_page = std::move(page);
        resize(newSize);
    } else {
        beginResetModel();
        m_page = std::move(page);
        m_size = newSize;
        endResetModel();
    }

    if (!sameConfigs || !sameColumns) {
        m_completing.start([shown = m_page](const Progress& progress) { return computeCells(shown, true, progress); },
                           [this](Cells cells) {
                               cells.merge(m_page.cells);
                               m_page.cells = std::move(cells);
                               announceCells();
                           });
    }
    announceCells();
    emit pageShown();
}

void PageModel::resize(int size)
{
    if (size < m_size) {
        beginRemoveRows({}, size, m_size - 1);
        m_size = size;
        endRemoveRows();
    } else if (size > m_size) {
        beginInsertRows({}, m_size, size - 1);
        m_size = size;
        endInsertRows();
    }
}

void PageModel::announceCells()
{
    if (rowCount() == 0 || columnCount() == 0)
        return;
    emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

const PageModel::Cell* PageModel::cellAt(const std::string& column, int row) const
{
    const auto cells = m_page.cells.find(column);
    return cells == m_page.cells.end() ? nullptr : &cells->second[row];
}

int PageModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_size;
}

int PageModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_page.columns.size());
}

QVariant PageModel::data(const QModelIndex& index, int role) const
{
    const Column& column = m_page.columns[index.column()];
    const Cell* cell = cellAt(column.name, index.row());
    const bool hasProblem = cell && !cell->problem.empty();
    switch (role) {
    case Qt::DisplayRole:
        if (!cell)
            return QString("…");
        return hasProblem ? tr("error") : cell->value ? displayText(*cell->value, column.format) : QString();
    case Qt::ToolTipRole: return hasProblem ? plainToolTip(qs(cell->problem)) : QVariant();
    case Qt::TextAlignmentRole: return alignmentOf(column);
    case Qt::ForegroundRole:
        if (hasProblem || (cell && cell->value && column.healthy && cell->value != column.healthy))
            return toneColor(Tone::Bad, QGuiApplication::palette());
        return {};
    case barRole:
        return cell && cell->value && column.format == ColumnFormat::Fraction ? toNumber(*cell->value).value_or(0) : 0;
    default: return {};
    }
}

QVariant PageModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical) {
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>(Qt::AlignVCenter | Qt::AlignRight);
        return role == Qt::DisplayRole ? qs(groupDigits(m_page.first + section + 1)) : QVariant();
    }
    if (section >= columnCount())
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(m_page.columns[section]);
    if (role == Qt::ToolTipRole)
        return plainToolTip(qs(m_page.columns[section].help));
    // The spaces line a heading up with its cells, which are padded.
    return role == Qt::DisplayRole ? " " + qs(m_page.columns[section].name) + " " : QVariant();
}

} // namespace ks::gui
