#pragma once

#include "app/gui/common/theme.h"
#include "core/workspace/latest_job.h"
#include "core/workspace/profiler.h"
#include "core/workspace/workspace.h"

#include <QWidget>

namespace ks::gui {

class Banner;
class PlanView;

/// The map of the workspace's current config: as planned, as its kernel really runs, or at the smallest size that
/// fails.
class ConfigTiles : public QWidget {
    Q_OBJECT

public:
    enum class Subject { Plan, Trace, SmallestFailure };

    ConfigTiles(Workspace& workspace, Profiler& profiler);

    PlanView& view() { return *m_view; }
    Subject subject() const { return m_subject; }
    /// Only a call with Trace runs the kernel. Another config shows its plan again.
    void showSubject(Subject subject);
    bool isBusy() const;

signals:
    void subjectChanged();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void followWorkspace();
    void followTarget();
    void showPlan();
    void startTrace();
    void showTrace(const Config& config, const std::string& bytes);
    void startSearch();
    /// Goes back to the plan, with the reason above it.
    void giveUp(Tone tone, const QString& reason);

    Workspace& m_workspace;
    Profiler& m_profiler;
    Banner* m_notice;
    PlanView* m_view;
    LatestJob m_search;
    Subject m_subject = Subject::Plan;
    bool m_awaitsTrace = false;
    bool m_isStale = true;
    std::optional<std::uint64_t> m_targetWave;
};

} // namespace ks::gui
