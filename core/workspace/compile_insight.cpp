#include "core/workspace/compile_insight.h"

#include "core/workspace/compile_batch.h"
#include "core/workspace/workspace.h"

#include <algorithm>
#include <set>
#include <utility>

namespace ks {
namespace {

constexpr const char* supplier = "compile";
constexpr std::chrono::milliseconds publishInterval{200};

} // namespace

CompileInsight::CompileInsight(Workspace& workspace, QObject* parent) : QObject(parent), m_workspace(workspace)
{
    m_publishTimer.setInterval(publishInterval);
    connect(&m_publishTimer, &QTimer::timeout, this, &CompileInsight::publishReports);
    connect(&m_job, &LatestJob::progressed, this, &CompileInsight::progressed);
    connect(&m_job, &LatestJob::runningChanged, this, [this](bool running) {
        running ? m_publishTimer.start() : m_publishTimer.stop();
        publishReports();
        emit runningChanged(running);
    });
    for (const LatestJob* job : {&m_job, &m_listingJob}) {
        connect(job, &LatestJob::failed, this, [this](const Error& error) {
            setFollowsView(false);
            emit failed(error);
        });
    }
    connect(&workspace, &Workspace::documentChanged, this, &CompileInsight::takeDocument);
    connect(&workspace, &Workspace::visibleConfigsChanged, this, &CompileInsight::compileNewlyVisible);
    if (workspace.document())
        takeDocument();
}

void CompileInsight::compile(const Rows& rows)
{
    if (!m_obstacle.empty())
        return emit failed(Error(m_obstacle));
    if (!std::exchange(m_showsColumns, true))
        supplyColumns();
    const auto work = [document = m_workspace.document(), rows, reports = m_reports,
                       compiler = service()](const Progress& progress) {
        checkCompiledRows(rows->count());
        CompileBatch(*document, *compiler).compile(*rows, *reports, {}, progress);
        return true;
    };
    m_job.start(work, [this](bool) {
        m_wanted.clear();
        compileNewlyVisible();
    });
}

void CompileInsight::compileChosen()
{
    if (!m_spec)
        return;
    if (const Rows& selection = m_workspace.selection(); selection && selection->count() > 1)
        return compile(selection);
    std::vector<Config> configs = m_workspace.visibleConfigs();
    if (const auto& current = m_workspace.currentConfig()) {
        std::erase(configs, *current);
        configs.insert(configs.begin(), *current);
    }
    compile(explicitRows(m_spec, configs));
}

void CompileInsight::setFollowsView(bool follows)
{
    if (std::exchange(m_followsView, follows) == follows)
        return;
    emit followsViewChanged(follows);
    compileNewlyVisible();
}

void CompileInsight::stop()
{
    setFollowsView(false);
    m_wanted.clear();
    m_job.cancel();
}

std::shared_ptr<const CompileReport> CompileInsight::reportOn(const Config& config) const
{
    return isUpToDate() ? m_reports->find(config) : nullptr;
}

void CompileInsight::requestListing(const Config& config)
{
    if (!m_obstacle.empty())
        return emit failed(Error(m_obstacle));
    const auto work = [document = m_workspace.document(), config, compiler = service()](const Progress& progress) {
        return CompileBatch(*document, *compiler).listing(config, progress);
    };
    m_listingJob.start(work, [this, config](const Compiled& compiled) { emit listed(config, compiled); });
}

/// Others may hear of a new document, and ask about its rows, before we do.
bool CompileInsight::isUpToDate() const
{
    return m_spec && m_spec == m_workspace.document()->spec;
}

void CompileInsight::takeDocument()
{
    const Document& document = *m_workspace.document();
    std::set<Config> kept;
    if (m_spec && m_spec->file == document.spec->file) {
        for (const std::vector<Config>& configs : {m_wanted, m_reports->configs()}) {
            for (const Config& config : configs) {
                if (auto same = translateConfig(*m_spec, config, *document.spec))
                    kept.insert(*std::move(same));
            }
        }
    } else {
        m_showsColumns = false;
        setFollowsView(false); // Opening a file starts no compiler.
    }

    m_spec = document.spec;
    m_wanted.assign(kept.begin(), kept.end());
    m_reports = std::make_shared<CompileReports>();
    m_publishedReports = 0;
    m_obstacle = compileObstacle(document);
    m_job.cancel();
    m_listingJob.cancel();
    supplyColumns();
    emit obstacleChanged();
    emit reportsChanged();
    if (m_obstacle.empty() && !m_wanted.empty())
        compile(explicitRows(m_spec, m_wanted));
}

void CompileInsight::supplyColumns()
{
    const bool isOffered = m_obstacle.empty() && m_showsColumns;
    m_workspace.supplyColumns(supplier, isOffered ? compileColumns(m_reports) : std::vector<Column>());
}

void CompileInsight::publishReports()
{
    if (const std::size_t count = m_reports->size(); std::exchange(m_publishedReports, count) != count) {
        m_workspace.refreshColumns(supplier);
        emit reportsChanged();
    }
}

void CompileInsight::compileNewlyVisible()
{
    const std::vector<Config>& visible = m_workspace.visibleConfigs();
    const auto isCompiled = [this](const Config& config) { return reportOn(config) != nullptr; };
    if (m_followsView && m_obstacle.empty() && isUpToDate() && !isRunning() &&
        !std::ranges::all_of(visible, isCompiled))
        compile(explicitRows(m_spec, visible));
}

const std::shared_ptr<CompileService>& CompileInsight::service()
{
    if (!m_service)
        m_service = std::make_shared<CompileService>();
    return m_service;
}

} // namespace ks
