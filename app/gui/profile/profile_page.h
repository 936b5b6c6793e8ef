#pragma once

#include "app/gui/common/page.h"
#include "app/gui/common/refresher.h"
#include "app/gui/profile/profile_charts.h"
#include "core/space/row_source.h"

class QLabel;
class QPushButton;
class QStackedLayout;
class QTabBar;

namespace ks {
class Profiler;
class Workspace;
} // namespace ks

namespace ks::gui {

class EmptyState;
class FailuresView;
class Figure;
class Plot;
class RunHeader;

/// A run as it happens: each config's time, the best so far, the samples and the failures.
class ProfilePage : public Page {
    Q_OBJECT

public:
    ProfilePage(Workspace& workspace, Profiler& profiler, QWidget* parent = nullptr);

    bool isBusy() const override { return m_refresher.isPending(); }

private:
    void makeActions();
    QWidget* makeRunView();
    QWidget* makeDetails();
    void follow();

    void refresh();
    void showEmptyState();
    void showFigures();
    void showPlots();
    void enableActions();

    std::optional<Config> documentConfigOf(std::size_t index) const;
    void makeCurrent(std::size_t index);
    void measureAfresh(std::span<const std::size_t> indices);
    void measureAfresh(const Rows& rows);

    Workspace& m_workspace;
    Profiler& m_profiler;
    SharedRun m_run;
    RunTally m_tally;
    bool m_allFailed = false;
    LiveSamples m_live;

    QAction* m_goToBest = nullptr;
    QAction* m_retry = nullptr;
    QAction* m_measureOne = nullptr;
    QAction* m_measureChosen = nullptr;
    QAction* m_export = nullptr;

    QStackedLayout* m_stack;
    EmptyState* m_empty;
    RunHeader* m_header;
    QPushButton* m_retryButton = nullptr;
    QPushButton* m_afreshButton = nullptr;
    Figure* m_best;
    Figure* m_measured;
    Figure* m_failed;
    Figure* m_timeLeft;
    QLabel* m_bestConfig;
    Plot* m_timeline;
    QTabBar* m_details;
    Plot* m_samples;
    Plot* m_distribution;
    FailuresView* m_failures;
    Refresher m_refresher;
};

} // namespace ks::gui
