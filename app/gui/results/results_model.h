#pragma once

#include "app/gui/results/findings.h"
#include "core/workspace/latest_job.h"

#include <set>

namespace ks {
class Profiler;
class Workspace;
} // namespace ks

namespace ks::gui {

/// The run that the Results page shows, analysed in the background and linked both ways with the workspace's filter,
/// selection and current config.
class ResultsModel : public QObject {
    Q_OBJECT

public:
    ResultsModel(Workspace& workspace, Profiler& profiler, QObject* parent = nullptr);

    const std::shared_ptr<const Focus>& focus() const { return m_focus; }
    /// Brings focus() up to date. The owner calls it after outdated(), when it suits.
    void update();

    /// The profiler's current record, unless a stored run is shown.
    SharedRun source() const;
    /// Null goes back to the profiler's record. The filter does not apply to a stored run.
    void showStored(SharedRun run);
    bool showsStored() const { return m_stored != nullptr; }
    /// The rows that the workspace's filter leaves; null where no filter applies.
    Rows filterRows() const;
    /// The dimensions, the measured figures and the workspace's numeric columns.
    std::vector<Quantity> quantities() const;

    void makeCurrent(std::size_t index);
    /// Makes the current config the baseline or, if it is that already, unpins it.
    void togglePin();

    /// Selects the results that lie in every range.
    void brush(std::vector<Range> ranges);
    /// Those of the brush that made the selection; none for a selection that was made elsewhere.
    const std::vector<Range>& ranges() const { return m_ranges; }
    /// That brush as a filter; empty where there is none.
    const std::string& condition() const { return m_condition; }
    void clearSelection();
    void filterToSelection();

signals:
    void outdated();
    void focusChanged();
    void failed(const ks::Error& error);

private:
    void followWorkspace();
    void restart();
    /// Copies what has changed in a growing record, and leaves the rest of the copying to whoever calls the result.
    std::function<SharedRun()> takeSnapshot(const SharedRun& live);

    Workspace& m_workspace;
    Profiler& m_profiler;
    SharedRun m_stored;
    ConfigOf m_current;
    ConfigOf m_pinned;
    Rows m_selection;
    std::vector<Range> m_ranges;
    std::string m_condition;

    std::shared_ptr<const Focus> m_focus = std::make_shared<Focus>();
    SharedRun m_snapshot;
    std::set<std::size_t> m_remeasured; ///< The results of the snapshot that have changed since.
    bool m_findingsAreStale = true;
    bool m_wantsAnotherUpdate = false;
    LatestJob m_analysis{this};
    LatestJob m_brushing{this};
};

} // namespace ks::gui
