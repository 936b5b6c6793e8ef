#include "app/gui/plots/value_table_view.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

#include <utility>

namespace ks::gui {
namespace {

/// Without a grid, a number set to the right would run into the text beside it.
QString padded(const QString& text)
{
    return QChar::Nbsp + text + QChar::Nbsp;
}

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

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->text = padded(option->text);
    }
};

class PaddedHeader : public QHeaderView {
public:
    using QHeaderView::QHeaderView;

protected:
    void initStyleOptionForIndex(QStyleOptionHeader* option, int section) const override
    {
        QHeaderView::initStyleOptionForIndex(option, section);
        option->text = fontMetrics().elidedText(padded(option->text), Qt::ElideRight, sectionSize(section) - 4);
    }
};

} // namespace

ValueTableView::ValueTableView(const QString& accessibleName, QWidget* parent)
    : QTableView(parent), m_model(new TableModel(this))
{
    setAccessibleName(accessibleName);
    setHorizontalHeader(new PaddedHeader(Qt::Horizontal, this));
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
}

void ValueTableView::setTable(Table table)
{
    const QScopedValueRollback changing(m_changing, true);
    const bool isNewKind = table.headings != m_model->headings();
    // Qt would move to a neighbour of a current row that goes, and scroll there.
    if (std::cmp_less(table.rows, m_model->rowCount())) {
        selectionModel()->clear();
        scrollToTop();
    }
    m_model->setTable(std::move(table));
    const std::vector<Heading>& headings = m_model->headings();
    horizontalHeader()->setStretchLastSection(std::ranges::count(headings, Heading::Kind::Long, &Heading::kind) == 0);
    for (int column = 0; column < std::ssize(headings); ++column) {
        const bool isLong = headings[column].kind == Heading::Kind::Long;
        horizontalHeader()->setSectionResizeMode(column, isLong ? QHeaderView::Stretch : QHeaderView::Interactive);
        // Columns only grow, so that they keep still while results arrive.
        if (const int width = isLong ? 0 : widthFor(column); width > (isNewKind ? 0 : columnWidth(column)))
            setColumnWidth(column, width);
    }
}

int ValueTableView::widthFor(int column) const
{
    constexpr int rowsSampled = 24;
    QString longest = m_model->headings()[column].title;
    const int rows = m_model->rowCount();
    const int sampled = std::min(rows, rowsSampled);
    for (int i = 0; i < sampled; ++i) {
        const auto row = static_cast<int>(std::int64_t{i} * (rows - 1) / std::max(sampled - 1, 1));
        if (QString text = m_model->index(row, column).data().toString(); text.size() > longest.size())
            longest = std::move(text);
    }
    return fontMetrics().horizontalAdvance(padded(longest)) + 2 * fontMetrics().averageCharWidth() + 4;
}

void ValueTableView::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

void ValueTableView::markRow(std::optional<std::size_t> row)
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

std::vector<std::size_t> ValueTableView::selectedRows() const
{
    std::vector<std::size_t> rows;
    for (const QModelIndex& index : selectionModel()->selectedRows())
        rows.push_back(index.row());
    std::ranges::sort(rows);
    return rows;
}

void ValueTableView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTableView::selectionChanged(selected, deselected);
    if (!m_changing && !selected.isEmpty())
        emit rowChosen(selected.front().top());
}

void ValueTableView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_model->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(toneColor(Tone::Muted, palette()));
    painter.drawText(viewport()->rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

} // namespace ks::gui
