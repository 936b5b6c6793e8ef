#include "core/workspace/workspace.h"

#include "core/workspace/file_watcher.h"
#include "core/workspace/filter_history.h"
#include "core/workspace/filter_text.h"
#include "core/workspace/latest_job.h"
#include "core/workspace/workspace_view.h"

#include <algorithm>

namespace ks {

struct Workspace::State {
    explicit State(Workspace& owner) : workspace(owner) {}

    RowQuery wantedQuery() const { return {history.current(), sort}; }
    void startOpening(const OpenRequest& wanted, bool anew);
    void showDocument(WorkspaceView opened, bool anew);
    void watchFiles();
    void startQuery();
    void showRows(const RowQuery& query, const Rows& rows, const std::optional<Config>& current);
    void countValues();
    void gatherColumns();
    bool queryReads(const std::vector<Column>& some) const;

    Workspace& workspace;
    OpenRequest request;
    /// Another file that the user asked for and that has not opened yet. It is tried again when it is saved.
    std::optional<OpenRequest> unopened;
    WorkspaceView view;
    std::shared_ptr<const ValueCounts> valueCounts;
    FilterHistory history;
    SortKey sort;
    std::map<std::string, std::vector<Column>> supplied;
    std::vector<Column> columns;
    std::vector<Config> visibleConfigs;
    bool busy = false;

    FileWatcher watcher;
    QTimer queryRefresh;
    LatestJob opening;
    LatestJob querying;
    LatestJob counting;
};

void Workspace::State::startOpening(const OpenRequest& wanted, bool anew)
{
    unopened = anew ? std::optional(wanted) : std::nullopt;
    if (!anew || !view.document)
        request = wanted;
    watchFiles();
    WorkspaceView before = anew ? WorkspaceView() : view;
    before.query = anew ? RowQuery() : wantedQuery();
    opening.start([wanted, before](const Progress& progress) { return openView(wanted, before, progress); },
                  [this, anew](WorkspaceView opened) { showDocument(std::move(opened), anew); });
}

void Workspace::State::showDocument(WorkspaceView opened, bool anew)
{
    querying.cancel();
    view = std::move(opened);
    request = view.document->request;
    unopened.reset();
    supplied.clear();
    visibleConfigs.clear();
    valueCounts.reset();
    if (anew) {
        history = {};
        sort = {};
    }
    watchFiles();
    gatherColumns();

    emit workspace.documentChanged();
    emit workspace.columnsChanged();
    if (anew)
        emit workspace.filterChanged();
    emit workspace.rowsChanged();
    emit workspace.currentConfigChanged();
    emit workspace.selectionChanged();
    countValues();
    if (!view.document->spec->dimensionIndex(sort.column) &&
        std::ranges::count(columns, sort.column, &Column::name) == 0)
        sort = {};
    if (view.query != wantedQuery())
        startQuery();
}

void Workspace::State::watchFiles()
{
    auto files = view.document ? view.document->files : std::vector<std::filesystem::path>();
    if (unopened)
        files.push_back(specFile(unopened->path));
    watcher.watch(files);
}

void Workspace::State::startQuery()
{
    queryRefresh.stop();
    if (!view.document)
        return;
    const RowQuery query = wantedQuery();
    const auto work = [before = view, query, all = columns](const Progress& progress) {
        const Rows rows = runQuery(*before.document, query, all, progress);
        return std::pair(rows, currentAmong(rows, before.current));
    };
    querying.start(work, [this, query, asked = view.current](const auto& answer) {
        showRows(query, answer.first, view.current == asked ? answer.second : view.current);
    });
}

void Workspace::State::showRows(const RowQuery& query, const Rows& rows, const std::optional<Config>& current)
{
    // Profile must never run selected rows that a new filter hides.
    const bool dropsSelection = view.selection && query.filter != view.query.filter;
    const bool onlySorted = query.filter == view.query.filter && query.sort != view.query.sort && valueCounts;
    const bool movesCurrent = current != view.current;
    view = {view.document, query, rows, current, dropsSelection ? nullptr : view.selection};
    if (!onlySorted)
        valueCounts.reset();

    emit workspace.rowsChanged();
    if (movesCurrent)
        emit workspace.currentConfigChanged();
    if (dropsSelection)
        emit workspace.selectionChanged();
    if (!onlySorted)
        countValues();
}

void Workspace::State::countValues()
{
    counting.start(
        [rows = view.rows](const Progress&) { return std::make_shared<const ValueCounts>(rows->valueCounts()); },
        [this](std::shared_ptr<const ValueCounts> counts) {
            valueCounts = std::move(counts);
            emit workspace.valueCountsChanged();
        });
}

void Workspace::State::gatherColumns()
{
    columns = view.document->columns;
    for (const auto& [supplier, offered] : supplied)
        addColumns(columns, offered, *view.document->spec);
}

bool Workspace::State::queryReads(const std::vector<Column>& some) const
{
    return std::ranges::any_of(some, [this](const Column& column) {
        return column.name == sort.column || history.current().find(column.name) != std::string::npos;
    });
}

Workspace::Workspace(QObject* parent) : QObject(parent), m_state(std::make_unique<State>(*this))
{
    State& state = *m_state;
    for (LatestJob* job : {&state.opening, &state.querying, &state.counting}) {
        connect(job, &LatestJob::progressed, this, &Workspace::progressed);
        connect(job, &LatestJob::runningChanged, this, [this] {
            if (std::exchange(m_state->busy, isBusy()) != isBusy())
                emit busyChanged(isBusy());
        });
    }
    connect(&state.opening, &LatestJob::failed, this, [this](const Error& error) {
        if (document())
            m_state->request = document()->request;
        emit openFailed(error);
    });
    connect(&state.querying, &LatestJob::failed, this, [this](const Error& error) {
        m_state->sort = m_state->view.query.sort;
        emit queryFailed(error);
    });
    connect(&state.counting, &LatestJob::failed, this, &Workspace::queryFailed);
    connect(&state.watcher, &FileWatcher::changed, this, [this](const std::vector<std::filesystem::path>& files) {
        const std::optional<OpenRequest> unopened = m_state->unopened;
        if (unopened && std::ranges::count(files, specFile(unopened->path)) > 0)
            open(*unopened);
        else
            reload();
    });

    // Results arrive faster than anyone can read a table that reorders itself.
    state.queryRefresh.setInterval(500);
    connect(&state.queryRefresh, &QTimer::timeout, this, [this] {
        if (!m_state->querying.isRunning())
            m_state->startQuery();
    });
}

Workspace::~Workspace() = default;

void Workspace::open(const OpenRequest& request)
{
    m_state->startOpening(request, true);
}

void Workspace::reopen(const OpenRequest& request)
{
    if (!request.path.empty())
        m_state->startOpening(request, !document());
    else
        m_state->request = request;
}

void Workspace::reload()
{
    reopen(OpenRequest(request()));
}

const OpenRequest& Workspace::request() const
{
    return m_state->request;
}

const std::shared_ptr<const Document>& Workspace::document() const
{
    return m_state->view.document;
}

const Rows& Workspace::rows() const
{
    return m_state->view.rows;
}

const std::shared_ptr<const ValueCounts>& Workspace::valueCounts() const
{
    return m_state->valueCounts;
}

bool Workspace::isBusy() const
{
    return m_state->opening.isRunning() || m_state->querying.isRunning() || m_state->counting.isRunning();
}

const std::string& Workspace::filter() const
{
    return m_state->history.current();
}

const std::string& Workspace::appliedFilter() const
{
    return m_state->view.query.filter;
}

void Workspace::setFilter(const std::string& text)
{
    m_state->history.push(text);
    m_state->startQuery();
    emit filterChanged();
}

void Workspace::amendFilter(const std::string& text)
{
    m_state->history.goBack();
    setFilter(text);
}

void Workspace::addFilter(const std::string& condition)
{
    setFilter(conjoin(filter(), condition));
}

bool Workspace::canGoBack() const
{
    return m_state->history.canGoBack();
}

bool Workspace::canGoForward() const
{
    return m_state->history.canGoForward();
}

void Workspace::goBack()
{
    m_state->history.goBack();
    setFilter(filter());
}

void Workspace::goForward()
{
    m_state->history.goForward();
    setFilter(filter());
}

const SortKey& Workspace::sort() const
{
    return m_state->sort;
}

const SortKey& Workspace::appliedSort() const
{
    return m_state->view.query.sort;
}

void Workspace::setSort(const SortKey& key)
{
    m_state->sort = key;
    m_state->startQuery();
}

const std::vector<Column>& Workspace::columns() const
{
    return m_state->columns;
}

void Workspace::supplyColumns(const std::string& supplier, std::vector<Column> columns)
{
    if (!document())
        return;
    m_state->supplied[supplier] = std::move(columns);
    m_state->gatherColumns();
    emit columnsChanged();
    refreshColumns(supplier);
}

void Workspace::refreshColumns(const std::string& supplier)
{
    emit columnValuesChanged();
    if (m_state->queryReads(m_state->supplied[supplier]) && !m_state->queryRefresh.isActive())
        m_state->queryRefresh.start();
}

const std::optional<Config>& Workspace::currentConfig() const
{
    return m_state->view.current;
}

void Workspace::setCurrentConfig(const Config& config)
{
    if (std::exchange(m_state->view.current, config) != config)
        emit currentConfigChanged();
}

const Rows& Workspace::selection() const
{
    return m_state->view.selection;
}

void Workspace::setSelection(Rows selection)
{
    m_state->view.selection = selection && selection->count() > 0 ? std::move(selection) : nullptr;
    emit selectionChanged();
}

Rows Workspace::chosenRows() const
{
    return selection() ? selection() : rows();
}

Rows Workspace::chosenSet() const
{
    return selection() && selection()->count() > 1 ? selection() : rows();
}

const std::vector<Config>& Workspace::visibleConfigs() const
{
    return m_state->visibleConfigs;
}

void Workspace::setVisibleConfigs(std::vector<Config> configs)
{
    if (configs == visibleConfigs())
        return;
    m_state->visibleConfigs = std::move(configs);
    emit visibleConfigsChanged();
}

} // namespace ks
