#pragma once

#include "app/gui/common/refresher.h"
#include "app/gui/results/run_files.h"
#include "core/results/store.h"
#include "core/workspace/latest_job.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace ks {
class Profiler;
}

namespace ks::gui {

class ResultsModel;
class ValueTableView;

/// Every run in the store, and every measurement that it holds of the current config.
class StoredRunsView : public QWidget {
    Q_OBJECT

public:
    StoredRunsView(ResultsModel& model, Profiler& profiler, Tasks& tasks, QWidget* parent = nullptr);

    void askToImport();

signals:
    void showWanted(const ks::SharedRun& run);
    void compareWanted(const ks::gui::RunLoader& load);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeButtons();
    void reload();
    void enableButtons();
    /// Oldest first.
    std::vector<RunSummary> selectedRuns() const;
    RunLoader loaderOfSelected() const;
    void showSelected();
    void askToDelete();

    ResultsModel& m_model;
    Profiler& m_profiler;
    Tasks& m_tasks;
    std::vector<RunSummary> m_runs;
    ValueTableView* m_table;
    QLabel* m_historyTitle;
    ValueTableView* m_history;
    std::vector<QPushButton*> m_needOne;
    std::vector<QPushButton*> m_needSome;
    LatestJob m_job{this};
    Refresher m_refresher;
};

} // namespace ks::gui
