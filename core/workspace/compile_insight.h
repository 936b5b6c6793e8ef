#pragma once

#include "core/measure/compiled.h"
#include "core/space/row_source.h"
#include "core/workspace/compile_report.h"
#include "core/workspace/latest_job.h"

#include <QTimer>

namespace ks {

class CompileService;
class Workspace;

/// Compiles the workspace's configs for its target in the background, with no GPU, and supplies the compile columns.
/// What the user had compiled is compiled again when the source, the constants or the target change.
class CompileInsight : public QObject {
    Q_OBJECT

public:
    explicit CompileInsight(Workspace& workspace, QObject* parent = nullptr);

    /// Why nothing can be compiled now; empty when it can.
    const std::string& obstacle() const { return m_obstacle; }

    /// Takes the place of any compile under way. Rows that have a report are skipped.
    void compile(const Rows& rows);
    /// A selection of several rows, or else the current config and the rows on screen.
    void compileChosen();
    /// Whether rows are compiled as they come into view.
    bool followsView() const { return m_followsView; }
    void setFollowsView(bool follows);
    void stop();
    bool isRunning() const { return m_job.isRunning(); }

    /// Null for a config that is not compiled.
    std::shared_ptr<const CompileReport> reportOn(const Config& config) const;
    /// Ends in listed() or failed().
    void requestListing(const Config& config);

signals:
    void obstacleChanged();
    void followsViewChanged(bool follows);
    void runningChanged(bool running);
    void progressed(double fraction);
    void reportsChanged();
    /// With the compiler's input and the PTX.
    void listed(const ks::Config& config, const ks::Compiled& compiled);
    void failed(const ks::Error& error);

private:
    bool isUpToDate() const;
    void takeDocument();
    void supplyColumns();
    void publishReports();
    void compileNewlyVisible();
    const std::shared_ptr<CompileService>& service();

    Workspace& m_workspace;
    std::string m_obstacle = "no file is open";
    std::shared_ptr<CompileService> m_service;
    std::shared_ptr<CompileReports> m_reports = std::make_shared<CompileReports>();
    std::size_t m_publishedReports = 0;
    /// The configs to compile again after a change, and the spec that they belong to.
    std::shared_ptr<const KernelSpec> m_spec;
    std::vector<Config> m_wanted;
    bool m_showsColumns = false;
    bool m_followsView = false;
    LatestJob m_job;
    LatestJob m_listingJob;
    QTimer m_publishTimer;
};

} // namespace ks
