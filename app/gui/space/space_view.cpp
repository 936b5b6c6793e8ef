#include "app/gui/space/space_view.h"

#include "core/workspace/workspace.h"

namespace ks::gui {

SpaceView::SpaceView(Workspace& workspace) : m_workspace(workspace)
{
    connect(&workspace, &Workspace::rowsChanged, this, [this] {
        if (isVisible())
            showRows();
    });
}

void SpaceView::showEvent(QShowEvent* /*event*/)
{
    if (m_workspace.rows())
        showRows();
}

} // namespace ks::gui
