#include "app/gui/space/dimensions_panel.h"

#include "app/gui/common/qt_text.h"
#include "app/gui/space/cell_delegate.h"
#include "app/gui/space/dimensions_model.h"
#include "core/base/text.h"
#include "core/workspace/workspace.h"

#include <QHeaderView>

namespace ks::gui {

DimensionsPanel::DimensionsPanel(Workspace& workspace, QWidget* parent) : QTreeView(parent)
{
    setAccessibleName(tr("Dimensions"));
    setModel(new DimensionsModel(workspace, this));
    setItemDelegateForColumn(DimensionsModel::RowsColumn, new CellDelegate(DimensionsModel::barRole, this));
    setFrameShape(QFrame::NoFrame);
    setSelectionMode(NoSelection);
    setUniformRowHeights(true);
    setIndentation(14);
    setHeaderHidden(true);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(DimensionsModel::NameColumn, QHeaderView::Stretch);
    setTextElideMode(Qt::ElideMiddle);

    connect(&workspace, &Workspace::documentChanged, this, [this, &workspace] {
        const int count = fontMetrics().horizontalAdvance(qs(formatCount(workspace.document()->rows->count())));
        const int widest = std::max(count, fontMetrics().horizontalAdvance(tr("99 values")));
        setColumnWidth(DimensionsModel::RowsColumn, widest + 2 * CellDelegate::padding);
    });
    connect(model(), &QAbstractItemModel::modelReset, this, &DimensionsPanel::restoreBranches);
    connect(this, &QTreeView::expanded, this,
            [this](const QModelIndex& it) { m_openedByUser[it.data().toString()] = true; });
    connect(this, &QTreeView::collapsed, this,
            [this](const QModelIndex& it) { m_openedByUser[it.data().toString()] = false; });
}

void DimensionsPanel::restoreBranches()
{
    constexpr int mostValuesOpenAtFirst = 12;
    const QSignalBlocker notByUser(this);
    for (int row = 0; row < model()->rowCount(); ++row) {
        const QModelIndex dimension = model()->index(row, DimensionsModel::NameColumn);
        const int values = model()->rowCount(dimension);
        setExpanded(dimension,
                    m_openedByUser.value(dimension.data().toString(), values > 1 && values <= mostValuesOpenAtFirst));
    }
}

} // namespace ks::gui
