#pragma once

#include <QMenu>

namespace ks {
class Profiler;
class Workspace;
} // namespace ks

namespace ks::gui {

/// Profile, Find best and Stop, which say what they apply to and are enabled only when they can act.
class RunMenu : public QMenu {
    Q_OBJECT

public:
    RunMenu(Workspace& workspace, Profiler& profiler, QWidget* parent);

    QList<QAction*> toolBarActions() const { return {m_profile, m_findBest, m_stop}; }

private:
    void findBest();
    void refresh();

    Workspace& m_workspace;
    Profiler& m_profiler;
    QAction* m_profile = nullptr;
    QAction* m_findBest = nullptr;
    QAction* m_stop = nullptr;
};

} // namespace ks::gui
