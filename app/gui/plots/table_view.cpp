#include "app/gui/plots/table_view.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace ks::gui {
namespace {

class BarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QRectF bar = option.rect.adjusted(2, 3, -1, -3);
        bar.setWidth(bar.width() * index.data(TableModel::barRole).toDouble());
        painter->fillRect(bar,
                          blend(option.palette.color(QPalette::Base), toneColor(Tone::Accent, option.palette), 0.2));
        QStyledItemDelegate::paint(painter, option, index);
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(12, 0);
    }
};

} // namespace

TableView::TableView(const QString& accessibleName, QWidget* parent) : QTableView(parent), m_model(new TableModel(this))
{
    setAccessibleName(accessibleName);
    setModel(m_model);
    setItemDelegate(new BarDelegate(this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    horizontalHeader()->setResizeContentsPrecision(40);
}

void TableView::setTable(Table table)
{
    const QScopedValueRollback changing(m_changing, true);
    const std::vector<Heading> headings = table.headings;
    m_model->setTable(std::move(table));
    for (int column = 0; column < std::ssize(headings); ++column) {
        const bool isLong = headings[column].kind == Heading::Kind::Long;
        horizontalHeader()->setSectionResizeMode(column, isLong ? QHeaderView::Stretch : QHeaderView::ResizeToContents);
    }
}

void TableView::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

void TableView::markRow(std::optional<std::size_t> row)
{
    const QScopedValueRollback changing(m_changing, true);
    setAutoScroll(false);
    if (!row) {
        clearSelection();
    } else if (selectedRows() != std::vector{*row}) {
        selectionModel()->setCurrentIndex(m_model->index(static_cast<int>(*row), 0),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
    setAutoScroll(true);
}

std::vector<std::size_t> TableView::selectedRows() const
{
    std::vector<std::size_t> rows;
    for (const QModelIndex& index : selectionModel()->selectedRows())
        rows.push_back(index.row());
    std::ranges::sort(rows);
    return rows;
}

void TableView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTableView::selectionChanged(selected, deselected);
    if (!m_changing && !selected.isEmpty())
        emit rowChosen(selected.front().top());
}

void TableView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_model->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(toneColor(Tone::Muted, palette()));
    painter.drawText(viewport()->rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

} // namespace ks::gui
