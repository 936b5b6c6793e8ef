#pragma once

#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;

namespace ks {
class Profiler;
class Workspace;
} // namespace ks

namespace ks::gui {

/// How many configs show, and how far a run or a slow query has come.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(Workspace& workspace, Profiler& profiler, QWidget* parent = nullptr);

private:
    void showCounts();
    void showActivity();

    Workspace& m_workspace;
    Profiler& m_profiler;
    QLabel* m_counts;
    QLabel* m_activity;
    QProgressBar* m_bar;
    /// Runs while the workspace has been busy too briefly to be worth a mention.
    QTimer m_grace;
    std::optional<double> m_queryFraction;
};

} // namespace ks::gui
