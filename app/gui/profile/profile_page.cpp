#include "app/gui/profile/profile_page.h"

#include "app/gui/common/actions.h"
#include "app/gui/common/page_parts.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/common/view_tabs.h"
#include "app/gui/plots/plot.h"
#include "app/gui/plots/run_header.h"
#include "app/gui/plots/run_text.h"
#include "app/gui/profile/failures_view.h"
#include "core/base/text.h"
#include "core/results/labels.h"
#include "core/workspace/profiler.h"
#include "core/workspace/workspace.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QStackedLayout>

namespace ks::gui {
namespace {

constexpr int failuresTab = 1;

} // namespace

ProfilePage::ProfilePage(Workspace& workspace, Profiler& profiler, QWidget* parent)
    : Page(parent), m_workspace(workspace), m_profiler(profiler), m_stack(new QStackedLayout(this)),
      m_empty(new EmptyState), m_header(new RunHeader(profiler)), m_best(new Figure), m_measured(new Figure),
      m_failed(new Figure), m_timeLeft(new Figure), m_bestConfig(paragraph(Voice::Body)), m_timeline(new Plot),
      m_details(new ViewTabs(tr("Details"))), m_samples(new Plot), m_distribution(new Plot),
      m_failures(new FailuresView), m_refresher(*this, [this] { refresh(); })
{
    m_timeline->setObjectName("timeline");
    m_samples->setObjectName("samples");
    m_distribution->setObjectName("distribution");
    makeActions();
    m_stack->addWidget(m_empty);
    m_stack->addWidget(makeRunView());
    follow();
    enableActions();
}

void ProfilePage::makeActions()
{
    m_goToBest =
        addCommand(this, tr("Go to the &best config"), QKeySequence("Ctrl+B"), [this] { makeCurrent(*m_tally.best); });
    m_retry = addCommand(this, tr("&Retry timed-out and throttled configs"), QKeySequence("Ctrl+Shift+R"),
                         [this] { measureAfresh(m_tally.doubtful); });
    m_measureOne = addCommand(this, tr("Measure the &current config afresh"), QKeySequence("Ctrl+Shift+C"),
                              [this] { measureAfresh(std::array{*m_tally.current}); });
    m_measureChosen =
        addCommand(this, {}, QKeySequence("Ctrl+Shift+A"), [this] { measureAfresh(m_workspace.chosenRows()); });
    m_export = addCommand(this, tr("&Export plot…"), QKeySequence("Ctrl+Shift+E"), [this] { askToExportPlot(*this); });
}

QWidget* ProfilePage::makeRunView()
{
    m_retryButton = buttonFor(*m_retry, {});
    m_afreshButton = new QPushButton(tr("Measure afresh"));
    m_afreshButton->setMenu(new QMenu(this));
    m_afreshButton->menu()->addActions({m_measureOne, m_measureChosen});
    auto* top = new QHBoxLayout;
    top->addWidget(m_header, 1);
    top->addWidget(m_retryButton, 0, Qt::AlignTop);
    top->addWidget(m_afreshButton, 0, Qt::AlignTop);

    auto* figures = new QHBoxLayout;
    for (Figure* figure : {m_best, m_measured, m_failed, m_timeLeft})
        figures->addWidget(figure);
    figures->addStretch();

    auto* plots = new QSplitter(Qt::Vertical);
    plots->addWidget(m_timeline);
    plots->addWidget(makeDetails());
    plots->setCollapsible(0, false);
    plots->setSizes({1150, 1000});

    auto* view = new QWidget;
    auto* layout = new QVBoxLayout(view);
    layout->addLayout(top);
    layout->addLayout(figures);
    layout->addWidget(m_bestConfig);
    layout->addWidget(plots, 1);
    return view;
}

QWidget* ProfilePage::makeDetails()
{
    auto* samples = new QSplitter;
    samples->setChildrenCollapsible(false);
    samples->addWidget(m_samples);
    samples->addWidget(m_distribution);
    auto* views = new QStackedLayout;
    views->addWidget(samples);
    views->addWidget(m_failures);
    m_details->addTab(tr("Samples"));
    m_details->addTab({});
    connect(m_details, &QTabBar::currentChanged, views, &QStackedLayout::setCurrentIndex);

    auto* details = new QWidget;
    auto* layout = new QVBoxLayout(details);
    layout->setContentsMargins({});
    layout->addWidget(m_details);
    layout->addLayout(views, 1);
    return details;
}

void ProfilePage::follow()
{
    for (const auto changed : {&Workspace::documentChanged, &Workspace::rowsChanged, &Workspace::selectionChanged,
                               &Workspace::currentConfigChanged})
        connect(&m_workspace, changed, &m_refresher, &Refresher::request);
    connect(&m_profiler, &Profiler::progressChanged, &m_refresher, &Refresher::request);
    connect(&m_profiler, &Profiler::recordsChanged, &m_refresher, &Refresher::request);
    connect(&m_profiler, &Profiler::resultChanged, &m_refresher, &Refresher::request);
    connect(&m_profiler, &Profiler::samplesArrived, this, [this](const Config& config, const auto& samples) {
        m_live.add(config, samples);
        m_refresher.request();
    });
    connect(&m_profiler, &Profiler::runningChanged, this, [this] {
        m_live = {};
        m_refresher.request();
    });

    connect(m_empty, &EmptyState::actionTaken, this, [this] { m_profiler.start(m_workspace.chosenRows()); });
    connect(m_failures, &FailuresView::resultChosen, this, &ProfilePage::makeCurrent);
    connect(m_timeline, &Plot::picked, this, [this](const Point& point) {
        m_details->setCurrentIndex(std::isnan(point.y) ? failuresTab : 0);
        makeCurrent(point.key);
    });
}

void ProfilePage::refresh()
{
    const auto& document = m_workspace.document();
    m_run = document ? m_profiler.currentRecord() : nullptr;
    m_tally = {};
    if (m_run && (!m_run->results.empty() || m_profiler.isRunning())) {
        const auto& current = m_workspace.currentConfig();
        m_tally = tallyOf(*m_run, current ? translateConfig(*document->spec, *current, *m_run->spec) : current);
        m_header->showRun(m_run);
        showFigures();
        showPlots();
        m_stack->setCurrentIndex(1);
    } else {
        showEmptyState();
        m_stack->setCurrentWidget(m_empty);
    }
    enableActions();
}

void ProfilePage::showEmptyState()
{
    const auto& document = m_workspace.document();
    if (!document)
        return m_empty->set(tr("Nothing to profile"), tr("Open a kernel.toml or a recording."));
    if (const auto running = m_profiler.runningSpec(); running && running->file != document->spec->file)
        return m_empty->set(tr("Still profiling %1").arg(qs(running->name)),
                            tr("Its results are being stored. Stop it to profile this file."));
    if (m_profiler.isRunning())
        return m_empty->set(tr("Starting…"), capitalized(qs(m_profiler.progress().activity)));
    const Count chosen = m_workspace.chosenRows()->count();
    if (chosen == 0)
        return m_empty->set(tr("No configs to profile"), tr("The constraints and the filter leave none."));
    const QString configs = qs(countOf(chosen, "config"));
    if (document->recording)
        return m_empty->set(tr("A recording"), provenanceOf(*document->recording), tr("Replay %1").arg(configs));
    if (document->spec->sources.empty())
        return m_empty->set(tr("This spec names no source"),
                            tr("It can be browsed as it is. To profile it, set source and entry under [kernel]."));
    m_empty->set(tr("Nothing measured yet"),
                 tr("Profile compiles, checks and times the selected configs, or all under the filter, and plots each "
                    "as it ends. In a large space, Find best tries only the promising ones."),
                 tr("Profile %1").arg(configs));
}

void ProfilePage::showFigures()
{
    const bool running = m_profiler.isRunning();
    const RunProgress& progress = m_profiler.progress();
    const bool isRecorded = !m_run->setup.recordedBy.empty();

    QString bestCaption = running ? tr("best so far") : tr("best");
    const Result* best = m_tally.best ? &m_run->results[*m_tally.best] : nullptr;
    if (best && !isRecorded)
        bestCaption += ", " + qs(verificationLabel(m_run->setup, best->measurement));
    m_best->set(best ? qs(timingLabel(*best->measurement.timing)) : tr("None"), bestCaption);
    m_bestConfig->setText(best ? tr("Best: %1").arg(qs(shortConfigText(*m_run->spec, best->config))) : QString());

    QString doneCaption = !isRecorded ? tr("measured") : running ? tr("replayed") : tr("recorded");
    if (running && progress.reused > 0)
        doneCaption = tr("done, %1 from the store").arg(qs(groupDigits(progress.reused)));
    m_measured->set(running ? tr("%1 of %2").arg(qs(formatCount(progress.done)), qs(formatCount(progress.total)))
                            : qs(groupDigits(m_run->results.size())),
                    doneCaption);
    m_failed->set(qs(groupDigits(m_tally.failed.size())), tr("failed"));
    const QString timeLeft = progress.timeLeft ? qs(formatSeconds(progress.timeLeft->count())) : "…";
    const QString activity = qs(progress.activity);
    m_timeLeft->set(running && !isRecorded ? timeLeft : QString(),
                    activity.isEmpty() ? tr("left")
                                       : tr("left (%1)").arg(activity.left(1).toLower() + activity.mid(1)));
}

void ProfilePage::showPlots()
{
    m_timeline->setChart(timelineChart(m_run, m_tally));
    if (m_profiler.isRunning()) {
        Chart live = m_live.chart(m_tally.best ? rankedTiming(m_run->results[*m_tally.best]) : nullptr);
        live.provenance = provenanceOf(*m_run);
        m_samples->setChart(std::move(live));
    } else {
        m_samples->setChart(samplesChart(*m_run, m_tally));
    }
    m_distribution->setChart(distributionChart(*m_run, m_tally));
    m_failures->showRun(m_run, m_tally);
    // With nothing but failures, their causes are all there is to see.
    if (const bool allFailed = !m_tally.best && !m_tally.failed.empty();
        std::exchange(m_allFailed, allFailed) != allFailed)
        m_details->setCurrentIndex(allFailed ? failuresTab : 0);
    m_details->setTabText(failuresTab, m_tally.failed.empty()
                                           ? tr("Failures")
                                           : tr("Failures (%1)").arg(qs(groupDigits(m_tally.failed.size()))));
}

void ProfilePage::enableActions()
{
    const bool isOurs = m_workspace.document() && !m_workspace.document()->recording;
    const bool canMeasure = isOurs && !m_profiler.isRunning();
    m_goToBest->setEnabled(m_tally.best.has_value());
    m_retry->setEnabled(canMeasure && !m_tally.doubtful.empty());
    m_measureOne->setEnabled(canMeasure && m_tally.current);
    m_measureChosen->setEnabled(canMeasure);
    m_measureChosen->setText(m_workspace.selection() ? tr("Measure the selected configs &afresh")
                                                     : tr("Measure all configs under the filter &afresh"));
    m_export->setEnabled(m_run && !m_run->results.empty());
    m_retryButton->setText(tr("Retry %1").arg(qs(groupDigits(m_tally.doubtful.size()))));
    m_retryButton->setVisible(isOurs && !m_tally.doubtful.empty());
    m_afreshButton->setVisible(isOurs);
    m_afreshButton->setEnabled(canMeasure);
}

std::optional<Config> ProfilePage::documentConfigOf(std::size_t index) const
{
    const Document& document = *m_workspace.document();
    const auto config = translateConfig(*m_run->spec, m_run->results[index].config, *document.spec);
    // A config of another problem size may break this one's constraints.
    return config && document.rows->contains(*config) ? config : std::nullopt;
}

void ProfilePage::makeCurrent(std::size_t index)
{
    if (const auto config = documentConfigOf(index))
        m_workspace.setCurrentConfig(*config);
}

void ProfilePage::measureAfresh(std::span<const std::size_t> indices)
{
    std::vector<Config> configs;
    for (const std::size_t index : indices) {
        if (auto config = documentConfigOf(index))
            configs.push_back(std::move(*config));
    }
    measureAfresh(explicitRows(m_workspace.document()->spec, std::move(configs)));
}

void ProfilePage::measureAfresh(const Rows& rows)
{
    RunOptions options = m_profiler.options();
    options.reuse = Reuse::None;
    if (m_run)
        options.warmCache = m_run->setup.cache == "warm"; // So that the new times replace those on show.
    m_profiler.start(rows, options);
}

} // namespace ks::gui
