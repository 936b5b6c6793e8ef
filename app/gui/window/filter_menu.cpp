#include "app/gui/window/filter_menu.h"

#include "app/gui/common/actions.h"
#include "app/gui/space/why_dialog.h"
#include "core/workspace/workspace.h"

namespace ks::gui {

FilterMenu::FilterMenu(Workspace& workspace, QWidget* filterBox, QWidget* parent) : QMenu(tr("F&ilter"), parent)
{
    addCommand(this, tr("&Edit the filter"), QKeySequence::Find,
               [filterBox] { filterBox->setFocus(Qt::ShortcutFocusReason); });
    QAction* clear =
        addCommand(this, tr("&Clear the filter"), tr("Ctrl+Shift+F"), [&workspace] { workspace.setFilter({}); });
    m_back = addCommand(this, tr("&Previous filter"), tr("Alt+Left"), [&workspace] { workspace.goBack(); });
    m_back->setIcon(glyphIcon(Glyph::Back));
    m_forward = addCommand(this, tr("&Next filter"), tr("Alt+Right"), [&workspace] { workspace.goForward(); });
    m_forward->setIcon(glyphIcon(Glyph::Forward));
    addSeparator();
    m_why = addCommand(this, tr("&Why is my config missing?"), tr("F7"), [&workspace, parent] {
        auto* dialog = new WhyDialog(workspace, parent);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->show();
    });

    const auto refresh = [this, &workspace, clear] {
        clear->setEnabled(!workspace.filter().empty());
        m_back->setEnabled(workspace.canGoBack());
        m_forward->setEnabled(workspace.canGoForward());
        m_why->setEnabled(workspace.document() != nullptr);
    };
    connect(&workspace, &Workspace::filterChanged, this, refresh);
    refresh();
}

} // namespace ks::gui
