#include "app/gui/results/results_page.h"

#include "app/gui/common/actions.h"
#include "app/gui/common/banner.h"
#include "app/gui/common/page_parts.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/common/view_tabs.h"
#include "app/gui/plots/run_header.h"
#include "app/gui/results/answer_view.h"
#include "app/gui/results/chart_views.h"
#include "app/gui/results/compare_view.h"
#include "app/gui/results/stored_runs_view.h"
#include "app/gui/results/tasks.h"
#include "core/base/text.h"
#include "core/workspace/profiler.h"
#include "core/workspace/workspace.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>
#include <QStackedLayout>

namespace ks::gui {

ResultsPage::ResultsPage(Workspace& workspace, Profiler& profiler, QWidget* parent)
    : Page(parent), m_workspace(workspace), m_profiler(profiler), m_model(new ResultsModel(workspace, profiler, this)),
      m_tasks(new Tasks(this)), m_tabs(new ViewTabs(tr("Views of the results"))), m_views(new QStackedLayout),
      m_header(new RunHeader(profiler)), m_selection(plainLabel()), m_answer(new AnswerView(*m_model)),
      m_compare(new CompareView(profiler, *m_tasks)), m_stored(new StoredRunsView(*m_model, profiler, *m_tasks)),
      m_empty(new EmptyState), m_refresher(*this, [this] { m_model->update(); })
{
    makeActions();
    auto* banner = new Banner;
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(9, 4, 9, 6);
    layout->setSpacing(4);
    layout->addWidget(m_tabs);
    layout->addWidget(banner);
    layout->addWidget(m_heading = makeHeading());
    layout->addLayout(m_views, 1);
    layout->addWidget(m_selectionBar = makeSelectionBar());
    makeViews();

    connect(m_model, &ResultsModel::outdated, &m_refresher, &Refresher::request);
    connect(m_model, &ResultsModel::focusChanged, this, &ResultsPage::refresh);
    connect(m_model, &ResultsModel::failed, banner,
            [banner](const Error& error) { banner->showMessage(Tone::Bad, error.what()); });
    connect(m_tasks, &Tasks::reported, banner, &Banner::showMessage);
    connect(m_tabs, &QTabBar::currentChanged, this, &ResultsPage::refresh);
    connect(m_header, &RunHeader::recordChosen, this, [this] { m_model->showStored(nullptr); });
    connect(m_empty, &EmptyState::actionTaken, this, [this] { showView(View::Stored); });
    connect(m_compare, &CompareView::configChosen, this, [&workspace](const ConfigOf& chosen) {
        if (const auto config = workspace.document() ? chosen.in(*workspace.document()->spec) : std::nullopt)
            workspace.setCurrentConfig(*config);
    });
    connect(m_compare, &CompareView::storedRunsWanted, this, [this] { showView(View::Stored); });
    connect(m_stored, &StoredRunsView::showWanted, this, [this](const SharedRun& run) {
        m_model->showStored(run);
        showView(View::Answer);
    });
    connect(m_stored, &StoredRunsView::compareWanted, this, [this](const RunLoader& load) {
        m_compare->add(load);
        showView(View::Compare);
    });
    setFocusProxy(m_tabs);
    refresh();
}

void ResultsPage::makeViews()
{
    const std::initializer_list<std::pair<QString, QWidget*>> views{{tr("Answer"), m_answer},
                                                                    {tr("Scatter"), makeScatterView(*m_model)},
                                                                    {tr("Heat map"), makeHeatMapView(*m_model)},
                                                                    {tr("Parallel"), makeParallelView(*m_model)},
                                                                    {tr("Effects"), makeEffectsView(*m_model)},
                                                                    {tr("Roofline"), makeRooflineView(*m_model)},
                                                                    {tr("Compare"), m_compare},
                                                                    {tr("Stored runs"), m_stored}};
    for (const auto& [title, view] : views) {
        const int index = m_tabs->addTab(title);
        m_views->addWidget(view);
        addCommand(this, title, QString("Alt+%1").arg(index + 1), [this, index] { m_tabs->setCurrentIndex(index); });
    }
    m_views->addWidget(m_empty);
}

void ResultsPage::makeActions()
{
    m_goToWinner = addCommand(this, tr("Go to the &winner"), QKeySequence("Ctrl+B"), [this] {
        m_model->makeCurrent(*m_model->focus()->findings->answer.winner);
        m_answer->scrollToWinner();
    });
    m_pin = addCommand(this, tr("&Pin the current config as the baseline"), QKeySequence("Ctrl+P"),
                       [this] { m_model->togglePin(); });
    m_pin->setCheckable(true);
    m_filter = addCommand(this, tr("&Filter to the brushed range"), QKeySequence("Ctrl+Shift+B"),
                          [this] { m_model->filterToSelection(); });
    m_clear = addCommand(this, tr("C&lear the selection"), QKeySequence("Ctrl+Shift+A"),
                         [this] { m_model->clearSelection(); });
    addSeparator(this);
    m_ship = addCommand(this, tr("&Ship the winners…"), QKeySequence("Ctrl+Shift+S"), [this] { ship(); });
    m_export = addCommand(this, tr("Export the &run…"), QKeySequence("Ctrl+S"), [this] { exportRun(); });
    m_exportPlot =
        addCommand(this, tr("&Export plot…"), QKeySequence("Ctrl+Shift+E"), [this] { askToExportPlot(*this); });
    addCommand(this, tr("&Import runs…"), QKeySequence("Ctrl+I"), [this] {
        showView(View::Stored);
        m_stored->askToImport();
    });
    addCommand(this, tr("&Compare files…"), QKeySequence("Ctrl+Shift+O"), [this] {
        showView(View::Compare);
        m_compare->askForFiles();
    });
    addSeparator(this);
}

QWidget* ResultsPage::makeHeading()
{
    auto* heading = new QWidget;
    auto* row = new QHBoxLayout(heading);
    row->setContentsMargins(0, 4, 0, 0);
    row->addWidget(m_header, 1);
    row->addWidget(buttonFor(*m_export, tr("Export…")), 0, Qt::AlignTop);
    row->addWidget(buttonFor(*m_ship, tr("Ship…")), 0, Qt::AlignTop);
    return heading;
}

QWidget* ResultsPage::makeSelectionBar()
{
    m_selection->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(0, 2, 0, 0);
    row->addWidget(m_selection, 1);
    for (const auto& [action, text] : {std::pair(m_filter, tr("Filter to these")), std::pair(m_clear, tr("Clear"))}) {
        QPushButton* button = buttonFor(*action, text);
        row->addWidget(button);
        connect(action, &QAction::enabledChanged, button, &QWidget::setVisible);
    }
    row->addWidget(buttonFor(*m_pin, tr("Pin as baseline")));
    return bar;
}

void ResultsPage::showView(View view)
{
    m_tabs->setCurrentIndex(static_cast<int>(view));
}

bool ResultsPage::isBusy() const
{
    return std::ranges::any_of(findChildren<LatestJob*>(), &LatestJob::isRunning) ||
           std::ranges::any_of(findChildren<Refresher*>(), &Refresher::isPending);
}

void ResultsPage::refresh()
{
    const Focus& focus = *m_model->focus();
    const bool hasResults = focus.findings && !focus.findings->whole->results.empty();
    const bool isOfOneRun = m_tabs->currentIndex() < static_cast<int>(View::Compare);
    m_empty->set(tr("No results yet"),
                 tr("Profile some configs or open another tuner's recording. The winner then appears here, with what "
                    "makes it fast."),
                 tr("Browse stored runs"));
    m_views->setCurrentWidget(hasResults || !isOfOneRun ? m_views->widget(m_tabs->currentIndex()) : m_empty);
    m_header->showRun(m_model->source());
    m_heading->setVisible(hasResults && isOfOneRun);
    m_selectionBar->setVisible(hasResults && isOfOneRun);

    const bool hasWinner = hasResults && focus.findings->answer.winner;
    m_goToWinner->setEnabled(hasWinner);
    m_ship->setEnabled(hasWinner && isOfOneRun);
    m_export->setEnabled(hasResults && isOfOneRun);
    m_exportPlot->setEnabled(hasResults && isOfOneRun);
    m_pin->setEnabled(focus.current && rankedTiming(focus.run().results[*focus.current]));
    m_pin->setChecked(focus.current && focus.current == focus.pinned);
    showSelection();
}

void ResultsPage::showSelection()
{
    const std::size_t count = m_model->focus()->selectedCount;
    const QString condition = qs(m_model->condition());
    QString text = tr("Click a point to inspect it; drag over a plot to select.");
    if (count > 0)
        text = tr("%1 selected").arg(qs(countOf(count, "result"))) + (condition.isEmpty() ? "" : ": " + condition);
    m_selection->setText(text);
    m_selection->setToolTip(plainToolTip(condition));
    m_selection->setForegroundRole(count > 0 ? QPalette::WindowText : QPalette::PlaceholderText);
    m_filter->setEnabled(count > 0 && !condition.isEmpty());
    m_clear->setEnabled(count > 0);
}

void ResultsPage::exportRun()
{
    const SharedRun run = m_model->focus()->findings->whole;
    askToExport(this, *m_tasks, qs(run->spec->name), [run] { return std::vector{run}; });
}

void ResultsPage::ship()
{
    // One winner a device and size: the shown run's, before those of the other timers and cache modes.
    const SharedRun shown = m_model->source();
    if (!shown)
        return;
    std::vector<SharedRun> runs{shown};
    for (const SharedRun& record : m_model->showsStored() ? std::vector<SharedRun>() : m_profiler.records()) {
        const auto isRival = [&](const SharedRun& run) {
            return run->setup.device == record->setup.device && run->setup.constants == record->setup.constants;
        };
        if (std::ranges::none_of(runs, isRival))
            runs.push_back(record);
    }
    // What ships is the winner that the page shows, so the filter counts.
    const Rows rows = m_model->filterRows();
    const auto pick = [copies = frozen(runs), rows] {
        std::vector<SharedRun> kept = copies();
        for (SharedRun& run : kept)
            run = restrictTo(run, rows);
        return pickWinners(kept);
    };
    askToShip(this, *m_tasks, qs(shown->spec->name), pick,
              rows ? tr(", under the filter %1").arg(qs(m_workspace.appliedFilter())) : QString());
}

} // namespace ks::gui
