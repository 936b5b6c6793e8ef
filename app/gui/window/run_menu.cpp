#include "app/gui/window/run_menu.h"

#include "app/gui/common/actions.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/devices/find_best_dialog.h"
#include "core/base/text.h"
#include "core/workspace/profiler.h"
#include "core/workspace/workspace.h"

namespace ks::gui {

RunMenu::RunMenu(Workspace& workspace, Profiler& profiler, QWidget* parent)
    : QMenu(tr("&Run"), parent), m_workspace(workspace), m_profiler(profiler)
{
    m_profile = addCommand(this, tr("&Profile"), tr("F5"), [this] { m_profiler.start(m_workspace.chosenRows()); });
    m_profile->setIcon(glyphIcon(Glyph::Play));
    m_profile->setObjectName("profile");
    m_findBest = addCommand(this, tr("&Find best…"), tr("F6"), [this] { findBest(); });
    m_findBest->setIcon(glyphIcon(Glyph::Search));
    m_findBest->setIconText(tr("Find best"));
    m_stop = addCommand(this, tr("&Stop"), tr("Shift+F5"), [this] { m_profiler.stop(); });
    m_stop->setIcon(glyphIcon(Glyph::Stop));
    m_stop->setObjectName("stop");

    connect(&workspace, &Workspace::rowsChanged, this, &RunMenu::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &RunMenu::refresh);
    connect(&profiler, &Profiler::runningChanged, this, &RunMenu::refresh);
    refresh();
}

void RunMenu::findBest()
{
    FindBestDialog dialog(m_profiler.options(), m_workspace.chosenSet()->count(), parentWidget());
    if (dialog.exec() == QDialog::Accepted)
        m_profiler.start(m_workspace.chosenSet(), dialog.options());
}

void RunMenu::refresh()
{
    const Rows rows = m_workspace.chosenRows();
    const bool canStart = rows && rows->count() > 0 && !m_profiler.isRunning();
    m_profile->setEnabled(canStart);
    m_findBest->setEnabled(canStart);
    m_stop->setEnabled(m_profiler.isRunning());
    if (!rows)
        return;
    const QString verb = m_workspace.document()->recording ? tr("Replay") : tr("Profile");
    const QString pattern = m_workspace.selection() ? tr("%1 %2 selected") : tr("%1 all %2");
    m_profile->setText(pattern.arg(verb, qs(formatCount(rows->count()))));
}

} // namespace ks::gui
