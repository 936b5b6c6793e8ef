#include "app/gui/tiles/config_tiles.h"

#include "app/gui/common/banner.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/tiles/plan_view.h"
#include "core/target/occupancy.h"
#include "core/tile/smallest_failure.h"
#include "core/tile/spec_plan.h"
#include "core/tile/tile_text.h"

#include <QVBoxLayout>

namespace ks::gui {
namespace {

/// The compiled kernel's figure where there is one; else the most that the target's threads and shared memory allow.
std::optional<std::uint64_t> waveOnTarget(const Workspace& workspace)
{
    const Document& document = *workspace.document();
    if (!document.target)
        return std::nullopt;
    const Config& config = *workspace.currentConfig();
    const auto column = std::ranges::find(workspace.columns(), "cubes_per_wave", &Column::name);
    const std::optional<Value> cell = column != workspace.columns().end() ? column->value(config) : std::nullopt;
    const std::optional<std::int64_t> compiled = cell ? toInteger(*cell) : std::nullopt;
    return compiled > 0 ? *compiled : cubesPerWave(*document.target, *document.spec, config);
}

} // namespace

ConfigTiles::ConfigTiles(Workspace& workspace, Profiler& profiler)
    : m_workspace(workspace), m_profiler(profiler), m_notice(new Banner), m_view(new PlanView)
{
    m_notice->setObjectName("notice");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_notice);
    layout->addWidget(m_view, 1);

    connect(&workspace, &Workspace::documentChanged, this, &ConfigTiles::followWorkspace);
    connect(&workspace, &Workspace::currentConfigChanged, this, &ConfigTiles::followWorkspace);
    connect(&workspace, &Workspace::columnValuesChanged, this, &ConfigTiles::followTarget);
    connect(&m_view->state(), &MapState::mapChanged, this, &ConfigTiles::followTarget);
    connect(&profiler, &Profiler::traced, this, &ConfigTiles::showTrace);
    connect(&profiler, &Profiler::failed, this, [this](const Error& error) {
        if (m_awaitsTrace)
            giveUp(Tone::Bad, tr("No trace: %1").arg(qs(error.cause())));
    });
    connect(&m_search, &LatestJob::failed, this, [this](const Error& error) { giveUp(Tone::Bad, qs(error.what())); });
}

void ConfigTiles::showSubject(Subject subject)
{
    m_search.cancel();
    m_notice->hide();
    m_awaitsTrace = false;
    m_isStale = false;
    const bool hasConfig = m_workspace.document() && m_workspace.currentConfig();
    m_subject = hasConfig ? subject : Subject::Plan;
    emit subjectChanged();
    if (!hasConfig)
        return m_view->showMessage(tr("No config is left to show."));
    switch (subject) {
    case Subject::Plan: return showPlan();
    case Subject::Trace: return startTrace();
    case Subject::SmallestFailure: return startSearch();
    }
}

bool ConfigTiles::isBusy() const
{
    return m_awaitsTrace || m_search.isRunning() || m_view->isBusy();
}

void ConfigTiles::showEvent(QShowEvent*)
{
    if (m_isStale)
        showSubject(Subject::Plan);
}

void ConfigTiles::followWorkspace()
{
    // An own mapping costs a pass over its planes, which nobody would see.
    m_isStale = true;
    m_awaitsTrace = false;
    if (isVisible())
        showSubject(Subject::Plan);
}

void ConfigTiles::followTarget()
{
    MapState& state = m_view->state();
    if (m_isStale || !state.map() || !m_workspace.currentConfig())
        return;
    std::optional<std::uint64_t> cubes;
    try {
        cubes = waveOnTarget(m_workspace);
    } catch (const Error& error) {
        m_notice->showMessage(Tone::Warning, tr("The target gives no wave size: %1").arg(qs(error.what())));
    }
    // What the user typed stands until the target's figure changes.
    if (std::exchange(m_targetWave, cubes) != cubes)
        state.setStyle(&MapStyle::cubesPerWave, cubes);
}

void ConfigTiles::showPlan()
{
    const std::shared_ptr<const KernelSpec>& spec = m_workspace.document()->spec;
    if (!spec->tiling && !statesGrid(*spec))
        return m_view->showMessage(tr("In this spec %1. The sandbox can write a [tiling].").arg(qs(nothingToMap)));
    m_view->showMap([spec, config = *m_workspace.currentConfig()](const Progress& progress) {
        return mapOf(planOf(spec, config), MapDetail::Holders, progress);
    });
}

void ConfigTiles::startTrace()
{
    m_awaitsTrace = true;
    m_notice->showMessage(Tone::Accent, tr("Running the kernel once…"));
    m_profiler.trace(*m_workspace.currentConfig());
}

void ConfigTiles::showTrace(const Config& config, const std::string& bytes)
{
    if (!m_awaitsTrace || config != m_workspace.currentConfig())
        return;
    m_awaitsTrace = false;
    m_notice->hide();
    m_view->showMap([spec = m_workspace.document()->spec, config, bytes](const Progress& progress) {
        return std::make_shared<TraceMap>(mapOf(planOf(spec, config), MapDetail::VerdictOnly, progress), bytes,
                                          progress);
    });
}

void ConfigTiles::startSearch()
{
    m_notice->showMessage(Tone::Accent, tr("Trying ever larger extents…"));
    m_search.start([spec = m_workspace.document()->spec, config = *m_workspace.currentConfig()](
                       const Progress& progress) { return findSmallestFailure(*spec, config, progress); },
                   [this](const FailureSearch& search) {
                       const QString text = qs(describe(search)) + '.';
                       if (!search.smallest)
                           return giveUp(Tone::Good, text);
                       m_notice->showMessage(Tone::Accent, text);
                       m_view->showPlan(search.smallest->plan);
                   });
}

void ConfigTiles::giveUp(Tone tone, const QString& reason)
{
    showSubject(Subject::Plan);
    m_notice->showMessage(tone, reason);
}

} // namespace ks::gui
