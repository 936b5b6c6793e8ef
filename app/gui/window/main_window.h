#pragma once

#include "core/workspace/compile_insight.h"
#include "core/workspace/profiler.h"
#include "core/workspace/workspace.h"

#include <QMainWindow>

namespace ks::gui {

class Banner;
class FileMenu;
class FilterBox;
class FilterMenu;
class PageTabs;
class Panels;
class RunMenu;

/// Lays out the pages, panels and menus around one workspace.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Workspace& workspace() { return m_workspace; }
    Profiler& profiler() { return m_profiler; }
    PageTabs& tabs() { return *m_tabs; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildToolBar(RunMenu* runMenu, QMenu* hardwareMenu);
    void buildPanels(QMenu* hardwareMenu);
    void buildPages(QMenu* hardwareMenu);
    QMenu* makeViewMenu();
    void connectMessages();
    void showDocument();

    Workspace m_workspace;
    Profiler m_profiler{m_workspace};
    CompileInsight m_insight{m_workspace};

    FileMenu* m_fileMenu;
    FilterBox* m_filterBox;
    FilterMenu* m_filterMenu;
    Banner* m_fileBanner;
    Banner* m_filterBanner;
    Banner* m_notice;
    Panels* m_panels;
    PageTabs* m_tabs = nullptr;
};

} // namespace ks::gui
