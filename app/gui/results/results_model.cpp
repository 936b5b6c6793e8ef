#include "app/gui/results/results_model.h"

#include "core/workspace/profiler.h"
#include "core/workspace/workspace.h"

namespace ks::gui {
namespace {

/// Those of the configs that are among `rows`, as rows of the same spec.
Rows selectionAmong(const Rows& rows, const KernelSpec& spec, const std::vector<Config>& configs)
{
    std::vector<Config> kept;
    for (const Config& config : configs) {
        if (auto translated = translateConfig(spec, config, *rows->spec()); translated && rows->contains(*translated))
            kept.push_back(std::move(*translated));
    }
    return explicitRows(rows->spec(), std::move(kept));
}

} // namespace

ResultsModel::ResultsModel(Workspace& workspace, Profiler& profiler, QObject* parent)
    : QObject(parent), m_workspace(workspace), m_profiler(profiler)
{
    followWorkspace();
    connect(&profiler, &Profiler::recordsChanged, this, &ResultsModel::restart);
    connect(&profiler, &Profiler::resultChanged, this, [this](std::size_t index) {
        if (m_stored)
            return;
        // While a snapshot is being made, its size is not known yet.
        if (m_analysis.isRunning() || (m_snapshot && index < m_snapshot->results.size()))
            m_remeasured.insert(index);
        m_findingsAreStale = true;
        emit outdated();
    });
    connect(&profiler, &Profiler::runningChanged, this, [this](bool running) {
        if (running && m_stored)
            showStored(nullptr);
        emit outdated();
    });
    for (LatestJob* job : {&m_analysis, &m_brushing})
        connect(job, &LatestJob::failed, this, &ResultsModel::failed);
    connect(&m_analysis, &LatestJob::failed, this, [this] {
        m_snapshot.reset();
        m_findingsAreStale = true;
    });
}

void ResultsModel::followWorkspace()
{
    const auto takeCurrent = [this] {
        const auto& current = m_workspace.currentConfig();
        m_current = current ? ConfigOf{m_workspace.document()->spec, *current} : ConfigOf();
        emit outdated();
    };
    const auto takeSelection = [this] {
        m_brushing.cancel();
        m_selection = m_workspace.selection();
        m_ranges.clear();
        m_condition.clear();
        emit outdated();
    };
    takeCurrent();
    takeSelection();
    connect(&m_workspace, &Workspace::currentConfigChanged, this, takeCurrent);
    connect(&m_workspace, &Workspace::selectionChanged, this, takeSelection);
    connect(&m_workspace, &Workspace::documentChanged, this, [this] { showStored(nullptr); });
    connect(&m_workspace, &Workspace::columnsChanged, this, &ResultsModel::outdated);
    connect(&m_workspace, &Workspace::rowsChanged, this, [this] {
        m_brushing.cancel();
        m_findingsAreStale = true;
        emit outdated();
    });
}

void ResultsModel::restart()
{
    m_analysis.cancel();
    m_brushing.cancel();
    m_snapshot.reset();
    m_ranges.clear();
    m_condition.clear();
    m_findingsAreStale = true;
    emit outdated();
}

SharedRun ResultsModel::source() const
{
    return m_stored ? m_stored : m_profiler.currentRecord();
}

void ResultsModel::showStored(SharedRun run)
{
    m_stored = std::move(run);
    m_selection = m_workspace.selection();
    restart();
}

Rows ResultsModel::filterRows() const
{
    return m_stored || m_workspace.appliedFilter().empty() ? nullptr : m_workspace.rows();
}

std::function<SharedRun()> ResultsModel::takeSnapshot(const SharedRun& live)
{
    if (m_stored || live == m_workspace.document()->recording)
        return [live] { return live; };

    const std::size_t known = m_snapshot ? m_snapshot->results.size() : 0;
    auto next = std::make_shared<RunRecord>(withoutResults(*live));
    next->results.assign(live->results.begin() + static_cast<std::ptrdiff_t>(known), live->results.end());
    std::vector<std::pair<std::size_t, Result>> remeasured;
    for (const std::size_t index : std::exchange(m_remeasured, {})) {
        if (index < known)
            remeasured.emplace_back(index, live->results[index]);
    }
    return [before = m_snapshot, next, remeasured = std::move(remeasured)] {
        if (before)
            next->results.insert(next->results.begin(), before->results.begin(), before->results.end());
        for (const auto& [index, result] : remeasured)
            next->results[index] = result;
        return next;
    };
}

void ResultsModel::update()
{
    // Starting over at each change would never finish while results pour in.
    m_wantsAnotherUpdate = m_analysis.isRunning();
    if (m_wantsAnotherUpdate)
        return;
    const SharedRun run = source();
    if (!run) {
        m_focus = std::make_shared<Focus>();
        emit focusChanged();
        return;
    }

    const auto snapshot = std::exchange(m_findingsAreStale, false) ? takeSnapshot(run) : nullptr;
    const auto analyse = [snapshot, before = m_focus->findings, rows = filterRows(), selection = m_selection,
                          current = m_current, pinned = m_pinned](const Progress&) {
        auto findings = snapshot ? std::make_shared<const Findings>(findingsOf(snapshot(), rows, pinned)) : before;
        return std::make_shared<const Focus>(focusOn(std::move(findings), selection, current, pinned));
    };
    m_analysis.start(analyse, [this](std::shared_ptr<const Focus> focus) {
        m_focus = std::move(focus);
        m_snapshot = m_focus->findings->whole;
        emit focusChanged();
        if (m_wantsAnotherUpdate)
            emit outdated();
    });
}

std::vector<Quantity> ResultsModel::quantities() const
{
    const RunRecord& run = m_focus->run();
    std::vector<Quantity> quantities = m_focus->findings->dimensions;
    std::ranges::sort(quantities, {}, &Quantity::dimension);
    quantities.push_back(timeQuantity(*run.spec));
    if (const auto winner = m_focus->findings->answer.winner) {
        for (const auto make : {teraflopsQuantity, gigabytesQuantity, intensityQuantity}) {
            if (Quantity rate = make(*run.spec); rate.valueOf(run.results[*winner]))
                quantities.push_back(std::move(rate));
        }
    }
    if (m_stored || !m_workspace.document())
        return quantities;
    for (const Column& column : m_workspace.columns()) {
        if (!column.isText && !column.isSlow && std::ranges::count(quantities, column.name, &Quantity::expression) == 0)
            quantities.push_back(columnQuantity(column, m_workspace.document()->spec, run.spec));
    }
    return quantities;
}

void ResultsModel::makeCurrent(std::size_t index)
{
    // A chart can lag the findings by a moment.
    if (!m_focus->findings || index >= m_focus->run().results.size())
        return;
    m_current = {m_focus->run().spec, m_focus->run().results[index].config};
    if (const auto& document = m_workspace.document()) {
        if (const auto config = m_current.in(*document->spec); config && document->rows->contains(*config))
            m_workspace.setCurrentConfig(*config);
    }
    emit outdated();
}

void ResultsModel::togglePin()
{
    m_pinned = m_focus->current == m_focus->pinned ? ConfigOf() : m_current;
    m_findingsAreStale = true;
    emit outdated();
}

void ResultsModel::brush(std::vector<Range> ranges)
{
    if (!m_focus->findings)
        return;
    const auto select = [run = m_focus->findings->run, ranges, rows = m_workspace.rows()](const Progress&) {
        Brushed brushed = applyBrush(*run, ranges);
        Rows shared = rows ? selectionAmong(rows, *run->spec, brushed.configs) : nullptr;
        // A stored run may hold configs that the open space does not.
        const bool sharesAll = shared && shared->count() == brushed.configs.size();
        return std::tuple(shared, sharesAll ? shared : explicitRows(run->spec, std::move(brushed.configs)),
                          brushed.condition);
    };
    m_brushing.start(select, [this, ranges = std::move(ranges)](const auto& selected) {
        const auto& [shared, own, condition] = selected;
        m_workspace.setSelection(shared);
        m_selection = own;
        if (own->count() > 0)
            m_ranges = ranges;
        if (!m_stored)
            m_condition = condition;
    });
}

void ResultsModel::clearSelection()
{
    m_workspace.setSelection(nullptr);
}

void ResultsModel::filterToSelection()
{
    if (!m_condition.empty())
        m_workspace.addFilter(std::exchange(m_condition, {}));
}

} // namespace ks::gui
