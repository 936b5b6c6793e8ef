#include "app/gui/tiles/plan_editor.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/tiles/count_box.h"
#include "core/tile/tile_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace ks::gui {
namespace {

QToolButton* smallButton(const QString& text, const QString& name)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setAutoRaise(true);
    button->setToolTip(name);
    button->setObjectName(name);
    button->setAccessibleName(name);
    return button;
}

QGridLayout* compactTable()
{
    auto* table = new QGridLayout;
    table->setHorizontalSpacing(4);
    table->setVerticalSpacing(2);
    table->setAlignment(Qt::AlignTop);
    return table;
}

} // namespace

PlanEditor::PlanEditor()
    : m_add(smallButton("+", tr("Add an axis"))), m_remove(smallButton("−", tr("Remove the last axis"))),
      m_order(new QComboBox), m_width(makeBox(tr("Width"), 1)), m_scope(new QComboBox),
      m_planesPerCube(makeBox(tr("Planes a cube"), 0)), m_planeWidth(makeBox(tr("Plane width"), 1)),
      m_gridLimit(makeBox(tr("Grid limit"), 1, maxGridLimit))
{
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(makeAxisTable());
    layout->addSpacing(10);
    layout->addLayout(makeOptionTable());
    layout->addStretch();
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    connect(m_add, &QToolButton::clicked, this, [this] { changeRank(1); });
    connect(m_remove, &QToolButton::clicked, this, [this] { changeRank(-1); });
    connect(m_order, &QComboBox::activated, this, &PlanEditor::reportEdit);
    connect(m_scope, &QComboBox::activated, this, &PlanEditor::reportEdit);
}

CountBox* PlanEditor::makeBox(const QString& name, double least, double most)
{
    auto* box = new CountBox(name, least, most);
    connect(box, &CountBox::valueChanged, this, &PlanEditor::reportEdit);
    return box;
}

QGridLayout* PlanEditor::makeAxisTable()
{
    QGridLayout* table = compactTable();
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(0);
    buttons->addWidget(m_add);
    buttons->addWidget(m_remove);
    table->addLayout(buttons, 0, 0);
    for (int column = 1; const QString& heading : {tr("Extent"), tr("Tile"), tr("Block"), tr("Dyn.")})
        table->addWidget(new QLabel(heading), 0, column++);

    for (int axis = 0; axis < static_cast<int>(maxTileAxes); ++axis) {
        const AxisRow row{new QLineEdit(QString("MNBHDEFG"[axis])), makeBox(tr("Extent %1").arg(axis), 0),
                          makeBox(tr("Tile %1").arg(axis), 1), makeBox(tr("Block %1").arg(axis), 1), new QCheckBox};
        row.name->setAccessibleName(tr("Name of axis %1").arg(axis));
        row.name->setMaximumWidth(fontMetrics().horizontalAdvance("MMMM"));
        row.extent->showCount(4);
        row.extent->setMinimumWidth(row.extent->sizeHint().width());
        row.tile->setToolTip(tr("Elements in a tile"));
        row.block->setToolTip(tr("Tiles in a block"));
        row.dynamic->setToolTip(tr("Dynamic: the extent may change at run time"));
        row.dynamic->setAccessibleName(row.dynamic->toolTip());
        for (int column = 0;
             QWidget* cell : std::initializer_list<QWidget*>{row.name, row.extent, row.tile, row.block, row.dynamic})
            table->addWidget(cell, axis + 1, column++);
        connect(row.name, &QLineEdit::textEdited, this, &PlanEditor::reportEdit);
        connect(row.dynamic, &QCheckBox::clicked, this, &PlanEditor::reportEdit);
        m_rows.push_back(row);
    }
    return table;
}

QGridLayout* PlanEditor::makeOptionTable()
{
    for (const std::string_view name : blockOrderNames)
        m_order->addItem(qs(name));
    for (const TileScope scope : {TileScope::Plane, TileScope::Unit, TileScope::Cube})
        m_scope->addItem(qs(withCudaWord(scope)));
    m_order->setObjectName(tr("Order"));
    m_scope->setObjectName(tr("Scope"));
    m_scope->setToolTip(tr("What takes one tile"));
    m_scope->setMinimumWidth(m_order->sizeHint().width());
    m_width->setToolTip(tr("Blocks across a swizzle's strip"));
    m_planesPerCube->setSpecialValueText(tr("a block"));
    m_planeWidth->setToolTip(tr("Units (threads) in a plane (warp)"));
    m_gridLimit->setToolTip(tr("The most cubes along one dimension of the grid"));

    QGridLayout* table = compactTable();
    for (int i = 0; QWidget* field : std::initializer_list<QWidget*>{m_order, m_width, m_scope, m_planesPerCube,
                                                                     m_gridLimit, m_planeWidth}) {
        auto* label = new QLabel(field->objectName());
        label->setBuddy(field);
        label->setIndent(i % 2 * 6);
        table->addWidget(label, i / 2, i % 2 * 2);
        table->addWidget(field, i / 2, i % 2 * 2 + 1);
        ++i;
    }
    return table;
}

TilePlan PlanEditor::plan() const
{
    TilePlan plan{.order = static_cast<BlockOrder>(m_order->currentIndex()),
                  .width = m_width->count(),
                  .scope = static_cast<TileScope>(m_scope->currentIndex()),
                  .planeWidth = m_planeWidth->count(),
                  .gridLimit = m_gridLimit->count()};
    if (m_planesPerCube->count() > 0)
        plan.planesPerCube = m_planesPerCube->count();
    for (const AxisRow& row : std::span(m_rows).first(m_rank)) {
        plan.axes.push_back({row.name->text().toStdString(), row.extent->count(), row.tile->count(), row.block->count(),
                             row.dynamic->isChecked()});
    }
    return plan;
}

void PlanEditor::setPlan(const TilePlan& plan)
{
    m_rank = plan.axes.size();
    for (std::size_t i = 0; i < m_rank; ++i) {
        const PlanAxis& axis = plan.axes[i];
        m_rows[i].name->setText(qs(axis.name));
        m_rows[i].extent->showCount(axis.extent);
        m_rows[i].tile->showCount(axis.tile);
        m_rows[i].block->showCount(axis.block);
        m_rows[i].dynamic->setChecked(axis.dynamic);
    }
    m_order->setCurrentIndex(static_cast<int>(plan.order));
    m_width->showCount(plan.width);
    m_scope->setCurrentIndex(static_cast<int>(plan.scope));
    m_planesPerCube->showCount(plan.planesPerCube.value_or(0));
    m_planeWidth->showCount(plan.planeWidth);
    m_gridLimit->showCount(plan.gridLimit);
    showWhatApplies();
}

void PlanEditor::changeRank(int change)
{
    m_rank += change;
    reportEdit();
}

void PlanEditor::showWhatApplies()
{
    const bool hasBlocks = m_scope->currentIndex() != static_cast<int>(TileScope::Unit);
    for (std::size_t axis = 0; axis < m_rows.size(); ++axis) {
        const AxisRow& row = m_rows[axis];
        for (QWidget* cell : std::initializer_list<QWidget*>{row.name, row.extent, row.tile, row.block, row.dynamic})
            cell->setVisible(axis < m_rank);
        row.block->setEnabled(hasBlocks);
    }
    m_add->setEnabled(m_rank < maxTileAxes);
    m_remove->setEnabled(m_rank > 1);
    m_order->setEnabled(hasBlocks && m_rank > 1);
    m_width->setEnabled(m_order->isEnabled() && m_order->currentIndex() != static_cast<int>(BlockOrder::RowMajor));
}

void PlanEditor::reportEdit()
{
    showWhatApplies();
    emit edited();
}

} // namespace ks::gui
