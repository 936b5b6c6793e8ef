#include "app/gui/results/compare_view.h"

#include "app/gui/common/banner.h"
#include "app/gui/common/page_parts.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/plots/run_text.h"
#include "app/gui/plots/value_table_view.h"
#include "app/gui/results/tasks.h"
#include "core/results/load_run.h"
#include "core/workspace/profiler.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QSplitter>
#include <QStackedLayout>

namespace ks::gui {
namespace {

QPushButton* menuButton(const QString& text, const std::function<void(QMenu&)>& fill)
{
    auto* button = new QPushButton(text);
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        fill(*menu);
    });
    return button;
}

} // namespace

CompareView::CompareView(Profiler& profiler, Tasks& tasks, QWidget* parent)
    : QWidget(parent), m_profiler(profiler), m_tasks(tasks),
      m_remove(menuButton(tr("Remove"), [this](QMenu& menu) { fillRemoveMenu(menu); })),
      m_ship(new QPushButton(tr("Ship one for all…"))), m_only(new QComboBox), m_stack(new QStackedLayout),
      m_empty(new EmptyState), m_verdict(paragraph(Voice::Body)), m_regressions(new Banner(Banner::Closing::ByOwner)),
      m_summary(new ValueTableView(tr("Runs compared"))), m_configs(new ValueTableView(tr("Configs compared")))
{
    m_ship->setToolTip(tr("Writes the best single choice as a C++ header or JSON"));
    m_only->setAccessibleName(tr("Configs to list"));
    m_only->addItem(tr("All configs"));
    for (const Change change : {Change::Faster, Change::Slower, Change::Tied, Change::Broke, Change::Fixed,
                                Change::OnlyInFirst, Change::OnlyInLater})
        m_only->addItem(capitalized(qs(nameOf(change))), static_cast<int>(change));

    auto* controls = new QHBoxLayout;
    controls->addWidget(menuButton(tr("Add run"), [this](QMenu& menu) { fillAddMenu(menu); }));
    controls->addWidget(m_remove);
    controls->addWidget(m_ship);
    controls->addStretch();
    controls->addWidget(m_only);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 6, 0, 0);
    layout->addLayout(controls);
    layout->addLayout(m_stack, 1);
    m_stack->addWidget(m_empty);
    m_stack->addWidget(makeTables());

    connect(m_ship, &QPushButton::clicked, this, &CompareView::shipSingleChoice);
    connect(m_only, &QComboBox::currentIndexChanged, this, &CompareView::showConfigs);
    connect(m_configs, &ValueTableView::rowChosen, this, [this](std::size_t row) {
        const std::size_t run = m_listed[row]->firstRun();
        emit configChosen({m_comparison->runs[run]->spec, m_listed[row]->in[run].result->config});
    });
    connect(m_empty, &EmptyState::actionTaken, this, &CompareView::storedRunsWanted);
    connect(&m_job, &LatestJob::failed, this,
            [this](const Error& error) { m_empty->set(tr("These runs cannot be compared"), error.what()); });
    setRuns({});
}

QWidget* CompareView::makeTables()
{
    m_summary->setSelectionMode(QAbstractItemView::NoSelection);
    m_configs->setEmptyText(tr("No config fares this way."));
    auto* tables = new QSplitter(Qt::Vertical);
    tables->addWidget(m_summary);
    tables->addWidget(m_configs);
    tables->setSizes({1000, 1100});
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    layout->addWidget(m_verdict);
    layout->addWidget(m_regressions);
    layout->addWidget(tables, 1);
    return page;
}

void CompareView::fillAddMenu(QMenu& menu)
{
    const std::vector<SharedRun>& records = m_profiler.records();
    for (const SharedRun& record : records)
        menu.addAction(plainMenuText(provenanceOf(*record)), this, [this, record] { add(frozen({&record, 1})); });
    if (records.size() > 1)
        menu.addAction(tr("&All of these"), this, [this, records] { add(frozen(records)); });
    menu.addSeparator();
    menu.addAction(tr("&Stored runs…"), this, &CompareView::storedRunsWanted);
    menu.addAction(tr("&Files…"), this, &CompareView::askForFiles);
}

void CompareView::fillRemoveMenu(QMenu& menu)
{
    for (std::size_t run = 0; run < m_runs.size(); ++run) {
        menu.addAction(plainMenuText(qs(runLetter(run)) + ": " + titleOf(*m_runs[run])), this, [this, run] {
            m_runs.erase(m_runs.begin() + static_cast<std::ptrdiff_t>(run));
            setRuns(m_runs);
        });
    }
    menu.addSeparator();
    menu.addAction(tr("&All"), this, [this] { setRuns({}); });
}

void CompareView::askForFiles()
{
    const auto files = askForRunFiles(this, tr("Compare files"));
    // One file alone is meant to be compared with the run on show.
    const SharedRun shown = m_runs.empty() && files.size() == 1 ? m_profiler.currentRecord() : nullptr;
    add([files, first = frozen({&shown, shown ? 1U : 0U})] {
        std::vector<SharedRun> runs = first();
        runs.reserve(runs.size() + files.size());
        for (const auto& file : files)
            runs.push_back(std::make_shared<const RunRecord>(loadRunFile(file)));
        return runs;
    });
}

void CompareView::add(const RunLoader& load)
{
    m_tasks.start(load, [this](std::vector<SharedRun> runs) {
        runs.insert(runs.begin(), m_runs.begin(), m_runs.end());
        setRuns(std::move(runs));
    });
}

void CompareView::setRuns(std::vector<SharedRun> runs)
{
    m_runs = std::move(runs);
    m_job.cancel();
    m_remove->setEnabled(!m_runs.empty());
    m_ship->setEnabled(false);
    m_only->setEnabled(false);
    m_stack->setCurrentWidget(m_empty);
    if (m_runs.size() >= 2) {
        m_empty->set(tr("Comparing…"), {});
        m_job.start([runs = m_runs](const Progress&) { return std::make_shared<const Comparison>(compareRuns(runs)); },
                    [this](const SharedComparison& comparison) { showComparison(comparison); });
    } else if (m_runs.empty()) {
        m_empty->set(tr("Compare runs"),
                     tr("Add two or more, from other GPUs, problem sizes or versions of the source, to see what got "
                        "faster or slower and which one config serves them all best."),
                     tr("Choose stored runs"));
    } else {
        m_empty->set(tr("Add another run"), tr("It will be compared with %1.").arg(titleOf(*m_runs.front())),
                     tr("Choose stored runs"));
    }
}

void CompareView::showComparison(const SharedComparison& comparison)
{
    m_comparison = comparison;
    m_verdict->setText(verdictText(*comparison));
    QStringList regressions;
    for (const std::string& regression : comparison->regressions)
        regressions << capitalized(qs(regression));
    if (regressions.isEmpty())
        m_regressions->hide();
    else
        m_regressions->showMessage(Tone::Bad, regressions.join('\n'));
    m_summary->setTable(summaryTable(*comparison));
    showConfigs();
    m_ship->setEnabled(comparison->bestSingleChoice.has_value());
    m_only->setEnabled(true);
    m_stack->setCurrentIndex(1);
}

void CompareView::showConfigs()
{
    const QVariant only = m_only->currentData();
    m_listed = listedConfigs(*m_comparison, only.isValid() ? std::optional(Change{only.toInt()}) : std::nullopt);
    m_configs->setTable(configTable(m_comparison, m_listed));
    m_configs->scrollToTop();
}

void CompareView::shipSingleChoice()
{
    askToShip(
        this, m_tasks, qs(m_runs.front()->spec->name),
        [comparison = m_comparison] { return pickSingleChoice(*comparison); }, tr(", all with the same config"));
}

} // namespace ks::gui
