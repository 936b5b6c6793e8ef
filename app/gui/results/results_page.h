#pragma once

#include "app/gui/common/page.h"
#include "app/gui/common/refresher.h"

class QLabel;
class QStackedLayout;
class QTabBar;

namespace ks {
class Profiler;
class Workspace;
} // namespace ks

namespace ks::gui {

class AnswerView;
class CompareView;
class EmptyState;
class ResultsModel;
class RunHeader;
class StoredRunsView;
class Tasks;

/// What a run found and why, beside other runs: the answer, linked plots, comparison, the store and shipping.
class ResultsPage : public Page {
    Q_OBJECT

public:
    enum class View { Answer, Scatter, HeatMap, Parallel, Effects, Roofline, Compare, Stored };

    ResultsPage(Workspace& workspace, Profiler& profiler, QWidget* parent = nullptr);

    void showView(View view);
    bool isBusy() const override;

private:
    void makeViews();
    void makeActions();
    QWidget* makeHeading();
    QWidget* makeSelectionBar();
    void refresh();
    void showSelection();
    void exportRun();
    void ship();

    Workspace& m_workspace;
    Profiler& m_profiler;
    ResultsModel* m_model;
    Tasks* m_tasks;

    QAction* m_goToWinner = nullptr;
    QAction* m_pin = nullptr;
    QAction* m_filter = nullptr;
    QAction* m_clear = nullptr;
    QAction* m_exportPlot = nullptr;
    QAction* m_export = nullptr;
    QAction* m_ship = nullptr;

    QTabBar* m_tabs;
    QStackedLayout* m_views;
    RunHeader* m_header;
    QWidget* m_heading = nullptr;
    QWidget* m_selectionBar = nullptr;
    QLabel* m_selection;
    AnswerView* m_answer;
    CompareView* m_compare;
    StoredRunsView* m_stored;
    EmptyState* m_empty;
    Refresher m_refresher;
};

} // namespace ks::gui
