#include "app/gui/results/stored_runs_view.h"

#include "app/gui/common/page_parts.h"
#include "app/gui/common/qt_text.h"
#include "app/gui/plots/run_text.h"
#include "app/gui/plots/value_table_view.h"
#include "app/gui/results/results_model.h"
#include "app/gui/results/tasks.h"
#include "core/base/text.h"
#include "core/results/labels.h"
#include "core/results/load_run.h"
#include "core/workspace/profiler.h"

#include <QBoxLayout>
#include <QMessageBox>
#include <QPushButton>

namespace ks::gui {
namespace {

using Kind = Heading::Kind;

Table runTable(const std::vector<RunSummary>& runs)
{
    const auto cellsOf = [runs](std::size_t row) -> std::vector<TableCell> {
        const RunSummary& run = runs[row];
        return {{QString::number(run.id), Tone::Muted},
                {dateText(run.started)},
                {qs(runTitle(run.kernel, run.setup))},
                {run.setup.recordedBy.empty() ? qs(run.setup.timer + ", " + run.setup.cache) : QObject::tr("recorded"),
                 Tone::Muted},
                {qs(groupDigits(run.results))},
                run.bestMilliseconds ? TableCell{qs(formatMilliseconds(*run.bestMilliseconds))}
                                     : TableCell{QObject::tr("none"), Tone::Bad}};
    };
    return {{{QObject::tr("Run"), Kind::Number},
             {QObject::tr("Started")},
             {QObject::tr("Kernel, device and size"), Kind::Long},
             {QObject::tr("Method")},
             {QObject::tr("Results"), Kind::Number},
             {QObject::tr("Best"), Kind::Number}},
            runs.size(),
            cellsOf};
}

Table historyTable(const std::vector<DatedMeasurement>& history)
{
    const auto cellsOf = [history](std::size_t row) -> std::vector<TableCell> {
        const Measurement& measurement = history[row].measurement;
        const std::string notes = notesLabel({.measurement = measurement});
        return {{dateText(history[row].taken)},
                measurement.timing ? TableCell{qs(timingLabel(*measurement.timing))}
                                   : TableCell{qs(nameOf(measurement.status)), Tone::Bad},
                {qs(groupDigits(measurement.samples.size()))},
                {qs(notes.empty() ? measurement.message : notes), Tone::Muted}};
    };
    return {{{QObject::tr("Taken")},
             {QObject::tr("Time"), Kind::Number},
             {QObject::tr("Samples"), Kind::Number},
             {QObject::tr("Notes"), Kind::Long}},
            history.size(),
            cellsOf};
}

QString importFile(Store& store, const std::filesystem::path& file)
{
    const auto [run, isNew] = store.import(loadRunFile(file));
    const QString report =
        isNew ? QObject::tr("Imported %2 as run %1.") : QObject::tr("%2 is in the store already, as run %1.");
    return report.arg(run).arg(qs(file.filename().string()));
}

} // namespace

StoredRunsView::StoredRunsView(ResultsModel& model, Profiler& profiler, Tasks& tasks, QWidget* parent)
    : QWidget(parent), m_model(model), m_profiler(profiler), m_tasks(tasks),
      m_table(new ValueTableView(tr("Stored runs"))), m_historyTitle(paragraph(Voice::Body)),
      m_history(new ValueTableView(tr("History"))), m_refresher(*this, [this] { reload(); })
{
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setTextElideMode(Qt::ElideMiddle); // The problem size, which comes last, tells most runs apart.
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 6, 0, 0);
    layout->addLayout(makeButtons());
    layout->addWidget(m_table, 3);
    layout->addWidget(m_historyTitle);
    layout->addWidget(m_history, 1);
    m_historyTitle->hide();
    m_history->hide();
    enableButtons();

    connect(m_table, &ValueTableView::activated, this, &StoredRunsView::showSelected);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &StoredRunsView::enableButtons);
    connect(&model, &ResultsModel::focusChanged, &m_refresher, &Refresher::request);
    // Each import and deletion ends in a report.
    connect(&tasks, &Tasks::reported, &m_refresher, &Refresher::request);
    connect(&m_job, &LatestJob::failed, this, [this](const Error& error) {
        m_table->setTable(runTable(m_runs = {}));
        m_table->setEmptyText(error.what());
    });
}

QLayout* StoredRunsView::makeButtons()
{
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& text, const QString& help, const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        button->setToolTip(help);
        connect(button, &QPushButton::clicked, this, act);
        row->addWidget(button);
        return button;
    };
    const auto kernel = [this] { return qs(selectedRuns().front().kernel); };
    m_needOne.push_back(add(tr("Show"), tr("Shows the run in the other views"), [this] { showSelected(); }));
    m_needSome.push_back(add(tr("Compare"), tr("Adds the runs to the comparison, oldest first"),
                             [this] { emit compareWanted(loaderOfSelected()); }));
    m_needOne.push_back(add(tr("Export…"), tr("Writes the run as CSV, as T4 or whole"),
                            [this, kernel] { askToExport(this, m_tasks, kernel(), loaderOfSelected()); }));
    m_needSome.push_back(add(tr("Ship…"), tr("Writes the runs' winners as a C++ header or JSON"), [this, kernel] {
        askToShip(this, m_tasks, kernel(), [load = loaderOfSelected()] { return pickWinners(load()); });
    }));
    m_needSome.push_back(add(tr("Delete…"), tr("Deletes the runs from the store"), [this] { askToDelete(); }));
    row->addStretch();
    add(tr("Import…"), tr("Adds recordings or run files to the store"), [this] { askToImport(); });
    return row;
}

void StoredRunsView::showEvent(QShowEvent* /*event*/)
{
    m_refresher.request(); // Another program may have stored a run.
}

void StoredRunsView::reload()
{
    const Focus& focus = *m_model.focus();
    const Result* current = focus.current ? &focus.run().results[*focus.current] : nullptr;
    if (current)
        m_historyTitle->setText(tr("History of %1").arg(qs(shortConfigText(*focus.run().spec, current->config))));
    const auto read = [file = m_profiler.options().store, key = current ? current->key : ""](const Progress&) {
        const Store store(file, Store::Access::Read);
        return std::pair(store.runs(), key.empty() ? std::vector<DatedMeasurement>() : store.history(key));
    };
    m_job.start(read, [this](const auto& stored) {
        const auto& [runs, history] = stored;
        // The selected rows would come to stand for other runs.
        if (!std::ranges::equal(runs, m_runs, {}, &RunSummary::id, &RunSummary::id))
            m_table->clearSelection();
        m_runs = runs;
        m_table->setTable(runTable(m_runs));
        m_table->setEmptyText(tr("Every run is stored here as it is measured. Import adds other tuners' recordings."));
        m_history->setTable(historyTable(history));
        m_history->setHidden(history.empty());
        m_historyTitle->setHidden(history.empty());
    });
}

void StoredRunsView::enableButtons()
{
    const std::size_t selected = m_table->selectedRows().size();
    for (QPushButton* button : m_needOne)
        button->setEnabled(selected == 1);
    for (QPushButton* button : m_needSome)
        button->setEnabled(selected >= 1);
}

std::vector<RunSummary> StoredRunsView::selectedRuns() const
{
    std::vector<RunSummary> runs;
    for (const std::size_t row : m_table->selectedRows())
        runs.insert(runs.begin(), m_runs[row]);
    return runs;
}

RunLoader StoredRunsView::loaderOfSelected() const
{
    return [file = m_profiler.options().store, selected = selectedRuns()] {
        const Store store(file, Store::Access::Read);
        std::vector<SharedRun> runs;
        runs.reserve(selected.size());
        for (const RunSummary& run : selected)
            runs.push_back(std::make_shared<const RunRecord>(store.load(run.id)));
        return runs;
    };
}

void StoredRunsView::showSelected()
{
    if (m_table->selectedRows().size() == 1)
        m_tasks.start(loaderOfSelected(),
                      [this](const std::vector<SharedRun>& runs) { emit showWanted(runs.front()); });
}

void StoredRunsView::askToImport()
{
    const auto files = askForRunFiles(this, tr("Import runs"));
    if (files.empty())
        return;
    m_tasks.startAndReport([files, storeFile = m_profiler.options().store] {
        Store store(storeFile);
        QStringList reports;
        for (const auto& file : files)
            reports << importFile(store, file);
        return reports.join(' ');
    });
}

void StoredRunsView::askToDelete()
{
    if (m_profiler.isRunning())
        return emit m_tasks.reported(Tone::Warning, tr("Runs cannot be deleted while one is being measured."));
    const std::vector<RunSummary> runs = selectedRuns();
    const QString count = qs(countOf(runs.size(), "run"));
    if (QMessageBox::question(this, tr("Delete runs"),
                              tr("Delete %1 from the store? This cannot be undone.").arg(count),
                              QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel) != QMessageBox::Yes)
        return;
    m_tasks.startAndReport([file = m_profiler.options().store, runs, count] {
        Store store(file);
        for (const RunSummary& run : runs)
            store.remove(run.id);
        return tr("Deleted %1.").arg(count);
    });
}

} // namespace ks::gui
