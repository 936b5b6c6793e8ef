#pragma once

#include "app/gui/common/page.h"

class QHBoxLayout;
class QStackedWidget;

namespace ks {
class Profiler;
class Workspace;
} // namespace ks

namespace ks::gui {

class ConfigTiles;
class LoadsView;
class PlanView;
class Sandbox;

/// The current config's tile map, a sandbox for plans, and the step that covers a set of loads.
class TilesPage : public Page {
    Q_OBJECT

public:
    TilesPage(Workspace& workspace, Profiler& profiler, QWidget* parent = nullptr);

    bool isBusy() const override;

private:
    enum class Mode { Config, Sandbox, Loads };

    void addModeCommands(QHBoxLayout& bar);
    void addConfigCommands(QHBoxLayout& bar);
    void addSandboxCommands(QHBoxLayout& bar);
    void addMapCommands(QHBoxLayout& bar);
    void addButton(QHBoxLayout& bar, QAction* action, const QString& text, std::vector<Mode> modes);

    Mode mode() const;
    void setMode(Mode mode);
    PlanView& planView();
    void followDocument();
    void followConfig();
    void updateCommands();
    void editInSandbox();
    void exportPicture();

    Workspace& m_workspace;
    QStackedWidget* m_stack;
    ConfigTiles* m_config;
    Sandbox* m_sandbox;
    LoadsView* m_loads;

    QList<QAction*> m_modes;
    QList<QAction*> m_mapCommands;
    std::vector<std::pair<QWidget*, std::vector<Mode>>> m_buttons;
    QAction* m_trace = nullptr;
    QAction* m_smallest = nullptr;
    QAction* m_editInSandbox = nullptr;
    QAction* m_sideBySide = nullptr;
    QAction* m_editSecond = nullptr;
    QAction* m_copy = nullptr;
    QAction* m_nextFinding = nullptr;
    std::string m_openFile;
};

} // namespace ks::gui
