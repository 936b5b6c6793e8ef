#pragma once

#include "app/gui/results/comparison_tables.h"
#include "app/gui/results/findings.h"
#include "app/gui/results/run_files.h"
#include "core/workspace/latest_job.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QMenu;
class QPushButton;
class QStackedLayout;

namespace ks {
class Profiler;
}

namespace ks::gui {

class Banner;
class EmptyState;
class ValueTableView;

/// Two or more runs side by side, each against the first.
class CompareView : public QWidget {
    Q_OBJECT

public:
    CompareView(Profiler& profiler, Tasks& tasks, QWidget* parent = nullptr);

    void add(const RunLoader& load);
    void askForFiles();

signals:
    void storedRunsWanted();
    void configChosen(const ks::gui::ConfigOf& config);

private:
    QWidget* makeTables();
    void fillAddMenu(QMenu& menu);
    void fillRemoveMenu(QMenu& menu);
    void setRuns(std::vector<SharedRun> runs);
    void showComparison(const SharedComparison& comparison);
    void showConfigs();
    void shipSingleChoice();

    Profiler& m_profiler;
    Tasks& m_tasks;
    std::vector<SharedRun> m_runs;
    SharedComparison m_comparison;
    std::vector<const ComparedConfig*> m_listed;
    QPushButton* m_remove;
    QPushButton* m_ship;
    QComboBox* m_only;
    QStackedLayout* m_stack;
    EmptyState* m_empty;
    QLabel* m_verdict;
    Banner* m_regressions;
    ValueTableView* m_summary;
    ValueTableView* m_configs;
    LatestJob m_job{this};
};

} // namespace ks::gui
