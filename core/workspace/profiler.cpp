#include "core/workspace/profiler.h"

#include "core/run/stored_results.h"
#include "core/run/trace.h"
#include "core/workspace/latest_job.h"
#include "core/workspace/profiler_record.h"
#include "core/workspace/profiler_rows.h"
#include "core/workspace/profiler_thread.h"
#include "core/workspace/workspace.h"

#include <QThreadPool>
#include <QTimer>

#include <algorithm>
#include <ranges>
#include <utility>

namespace ks {
namespace {

using namespace std::chrono_literals;
using Growing = std::shared_ptr<GrowingRecord>;

const std::string supplier = "profiler";
/// Room for so many results is made at once, as moving them later would stall the window.
constexpr std::uint64_t mostResultsToReserve = 1'000'000;

/// Whatever is amiss with the store or the sources is said when a run needs them, not when a file opens.
std::vector<Growing> loadStored(const Document& document, const std::filesystem::path& store, const Progress& progress)
{
    try {
        std::vector<Growing> records;
        for (RunRecord& record : storedRecords(Store(store, Store::Access::Read), document.rows, progress))
            records.push_back(std::make_shared<GrowingRecord>(std::move(record), document.spec));
        return records;
    } catch (const Error&) {
        return {};
    }
}

/// Filters may name them before there is a result, but the table has nothing to show in them.
std::vector<Column> emptyColumns(const Document& document)
{
    std::vector<Column> columns = ResultColumns(document.spec).columns();
    for (Column& column : columns)
        column.shownByDefault = false;
    return columns;
}

/// Freeing many results takes longer than a frame.
void discard(Growing record)
{
    QThreadPool::globalInstance()->start([record = std::move(record)] {});
}

} // namespace

struct Profiler::State {
    State(Profiler& owner, Workspace& shown) : self(owner), workspace(shown) {}

    Profiler& self;
    Workspace& workspace;
    RunOptions options;
    RunProgress progress;

    std::vector<SharedRun> records;
    std::vector<Growing> growing; ///< Beside `records`; null for the recording, which never changes.
    std::size_t current = 0;
    bool hasNewValues = false;

    /// The run's rankings. None once the document has changed: then its results come by way of the store,
    /// which holds them under their true keys.
    std::map<const void*, Growing> rankings;
    std::filesystem::path runStore;
    std::unique_ptr<RunThread> run;
    QTimer collector;
    QTimer reloader;
    LatestJob storedJob;
    LatestJob traceJob;

    bool runIsOutdated() const { return run && run->document() != workspace.document(); }
    bool isOfTheRun(const Growing& record) const
    {
        return std::ranges::count(rankings | std::views::values, record) > 0;
    }
    bool isCurrent(const Growing& record) const { return current < growing.size() && growing[current] == record; }

    void documentChanged()
    {
        const auto& document = workspace.document();
        if (run && run->document()->recording)
            run->stop();
        traceJob.cancel();
        storedJob.cancel();
        rankings.clear();
        records.clear();
        for (Growing& record : std::exchange(growing, {}))
            discard(std::move(record));
        if (document && document->recording) {
            records.push_back(document->recording);
            growing.emplace_back();
        }
        show(0);
        reloadStored();
    }

    void show(std::size_t index)
    {
        current = index;
        // A recording's document has these columns itself.
        if (const auto& document = workspace.document(); document && !document->recording)
            workspace.supplyColumns(supplier, growing.empty() ? emptyColumns(*document) : growing[current]->columns());
        emit self.recordsChanged();
    }

    std::size_t indexOf(const RunSetup& setup) const
    {
        return std::ranges::find(growing, true,
                                 [&](const Growing& record) { return record && record->record()->setup == setup; }) -
               growing.begin();
    }

    void place(std::size_t index, const Growing& record)
    {
        growing.resize(std::max(growing.size(), index + 1));
        records.resize(growing.size());
        records[index] = record->record();
        discard(std::exchange(growing[index], record));
    }

    void reloadStored()
    {
        const auto document = workspace.document();
        if (!document || document->recording)
            return;
        storedJob.start([document, store = runIsOutdated() ? runStore : options.store](
                            const Progress& loading) { return loadStored(*document, store, loading); },
                        [this](const std::vector<Growing>& stored) { adopt(stored); });
    }

    void adopt(const std::vector<Growing>& stored)
    {
        for (const Growing& record : stored) {
            const std::size_t index = indexOf(record->record()->setup);
            if (index == growing.size() || !isOfTheRun(growing[index])) {
                place(index, record);
                continue;
            }
            for (const Result& result : record->record()->results) {
                if (!growing[index]->has(result.config))
                    growing[index]->put(result);
            }
        }
        if (!stored.empty())
            show(current);
    }

    void began(const void* ranking, const RunRecord& empty)
    {
        if (runIsOutdated())
            return;
        const std::size_t index = indexOf(empty.setup);
        // A replay starts from nothing, while a run adds to what is known.
        const Document& document = *run->document();
        if (index == growing.size() || document.recording) {
            place(index, std::make_shared<GrowingRecord>(empty, document.spec));
            growing[index]->record()->results.reserve(std::min(document.rows->count().clamped(), mostResultsToReserve));
        }
        // Runs add up to one ranking, of all the document's rows where they are at its size.
        Count& candidates = growing[index]->record()->candidates;
        candidates = empty.spec == document.spec ? document.rows->count() : std::max(candidates, empty.candidates);
        // The view follows a model from size to size.
        const bool followsCurrent = rankings.empty() || (isOfTheRun(growing[current]) &&
                                                         modelOf(records[current]->setup) == modelOf(empty.setup));
        rankings[ranking] = growing[index];
        show(followsCurrent ? index : current);
    }

    Growing recordOf(const void* ranking) const
    {
        const auto found = rankings.find(ranking);
        return found == rankings.end() ? nullptr : found->second;
    }

    void resultCame(const void* ranking, std::int64_t storedAs, const Result& result)
    {
        const Growing record = recordOf(ranking);
        if (!record) {
            if (!reloader.isActive() && !storedJob.isRunning())
                reloader.start();
            return;
        }
        record->record()->id = storedAs;
        const std::size_t index = record->put(result);
        if (isCurrent(record)) {
            hasNewValues = true;
            emit self.resultChanged(index);
        }
    }

    RunThread::Handlers handlers()
    {
        return {.began = std::bind_front(&State::began, this),
                .samples =
                    [this](const void* ranking, const Config& config, const std::vector<float>& samples) {
                        if (const Growing record = recordOf(ranking); record && isCurrent(record))
                            emit self.samplesArrived(config, samples);
                    },
                .result = std::bind_front(&State::resultCame, this),
                .referenceTimed =
                    [this](const void* ranking, const Timing& timing) {
                        if (const Growing record = recordOf(ranking)) {
                            record->record()->referenceTiming = timing;
                            emit self.recordsChanged();
                        }
                    },
                .warned = [this](const std::string& message) { emit self.warned(message); }};
    }

    void collect()
    {
        // Whoever hears of the news may open a dialog, whose event loop must not bring us here again.
        collector.stop();
        run->collect();
        if (std::exchange(hasNewValues, false))
            workspace.refreshColumns(supplier);
        progress = run->progress();
        if (!run->hasEnded()) {
            collector.start();
            return emit self.progressChanged();
        }
        if (runIsOutdated())
            reloadStored();
        const auto failure = std::exchange(run, nullptr)->failure();
        progress.activity.clear();
        progress.timeLeft.reset();
        emit self.progressChanged();
        emit self.runningChanged(false);
        if (failure)
            emit self.failed(*failure);
    }
};

Profiler::Profiler(Workspace& workspace, QObject* parent)
    : QObject(parent), m_state(std::make_unique<State>(*this, workspace))
{
    m_state->collector.setInterval(25ms);
    m_state->reloader.setInterval(1s);
    m_state->reloader.setSingleShot(true);
    connect(&m_state->collector, &QTimer::timeout, this, [this] { m_state->collect(); });
    connect(&m_state->reloader, &QTimer::timeout, this, [this] { m_state->reloadStored(); });
    connect(&m_state->traceJob, &LatestJob::failed, this, &Profiler::failed);
    connect(&workspace, &Workspace::documentChanged, this, [this] { m_state->documentChanged(); });
    m_state->documentChanged();
}

Profiler::~Profiler() = default;

const RunOptions& Profiler::options() const
{
    return m_state->options;
}

void Profiler::setOptions(const RunOptions& options)
{
    if (std::exchange(m_state->options, options).store != options.store)
        m_state->reloadStored();
    emit optionsChanged();
}

void Profiler::start(const Rows& rows)
{
    start(rows, options());
}

void Profiler::start(const Rows& rows, const RunOptions& options)
{
    if (isRunning() || !rows || !m_state->workspace.document())
        return;
    m_state->rankings.clear();
    m_state->runStore = options.store;
    m_state->run = std::make_unique<RunThread>(m_state->workspace.document(), chooserOf(rows, m_state->workspace),
                                               options, m_state->handlers());
    m_state->progress = m_state->run->progress();
    m_state->collector.start();
    emit runningChanged(true);
    emit progressChanged();
}

void Profiler::stop()
{
    m_state->traceJob.cancel();
    if (isRunning())
        m_state->run->stop();
}

bool Profiler::isRunning() const
{
    return m_state->run != nullptr;
}

std::shared_ptr<const KernelSpec> Profiler::runningSpec() const
{
    return m_state->run ? m_state->run->document()->spec : nullptr;
}

const RunProgress& Profiler::progress() const
{
    return m_state->progress;
}

const std::vector<SharedRun>& Profiler::records() const
{
    return m_state->records;
}

SharedRun Profiler::currentRecord() const
{
    return records().empty() ? nullptr : records()[m_state->current];
}

void Profiler::setCurrentRecord(std::size_t index)
{
    if (index < records().size() && index != m_state->current)
        m_state->show(index);
}

void Profiler::trace(const Config& config)
{
    const auto& document = m_state->workspace.document();
    if (isRunning())
        return emit failed(Error("a traced launch would disturb the timings; stop the run first"));
    if (!document)
        return;
    m_state->traceJob.start([spec = document->spec, config, options = options()](
                                const Progress& progress) { return traceLaunch(spec, config, options, progress); },
                            [this, config](const std::string& bytes) { emit traced(config, bytes); });
}

} // namespace ks
