#include "core/run/sweep/sweep.h"

#include "core/run/stored_results.h"

#include <algorithm>

namespace ks {
namespace {

using namespace std::chrono_literals;

/// After so many configs that have no job, and none that has, the spec is at fault.
constexpr std::uint64_t mostConfigsWithoutAJob = 1000;

} // namespace

Sweep::Sweep(SweepContext context, Rows rows, std::optional<Seconds> timeBudget, const Progress& progress)
    : m_context(std::move(context)),
      m_pipeline(m_context, [this](const Config& config, const Result* result) { ended(config, result); }),
      m_rows(std::move(rows)), m_strategy(makeStrategy(m_context.options.strategy, m_rows, m_context.options.seed)),
      m_choicesLeft(m_context.options.limited(m_rows->count())), m_timeBudget(timeBudget),
      m_progress{.total = m_choicesLeft}
{
    if (m_context.options.strategy != StrategyKind::Guided || m_context.options.reuse == Reuse::None)
        return;
    const RunSetup& setup = m_context.ledger.record().setup;
    for (Result& result : storedRecord(m_context.store, m_context.jobs, setup, m_rows, progress).results)
        m_lessons.push_back(std::move(result.config));
    std::ranges::reverse(m_lessons);
}

Sweep::State Sweep::advance()
{
    const bool isOverdue = m_timeBudget && Clock::now() - m_began >= *m_timeBudget;
    bool hasMoreToDo = false;
    if (!m_finals) {
        if (isOverdue)
            m_pipeline.abandon();
        else
            hasMoreToDo = choose();
        m_pipeline.dispatch();

        const bool isOver = (isOverdue || (m_choicesLeft == 0 && !hasMoreToDo)) && m_context.crew.isIdle();
        if (m_pipeline.commonError() && (isOver || m_progress.failed >= mostConfigsWithoutAJob))
            throw Error(*m_pipeline.commonError());
        if (isOver) {
            m_progress.total = m_progress.done;
            m_finals.emplace(m_context);
        }
    }
    commit();
    if (m_finals && m_context.crew.isIdle() && !(m_context.options.retimeFinalists && m_finals->advance())) {
        m_progress.activity.clear();
        return State::Done;
    }
    setActivity();
    return hasMoreToDo ? State::HasMoreToDo : State::Waiting;
}

void Sweep::commit()
{
    // Until a config has had a job, the refusals may yet turn out to be one mistake in the spec.
    if (!m_pipeline.commonError())
        m_context.ledger.commit();
}

/// True where it stopped only to let results out.
bool Sweep::choose()
{
    const auto pause = Clock::now() + 20ms;
    while (Clock::now() < pause) {
        if (!m_lessons.empty()) {
            // They cost no measurement, and so none of the budget.
            if (m_pipeline.addIfStored(m_lessons.back()))
                m_progress.total = std::min(m_progress.total + 1, m_rows->count());
            m_lessons.pop_back();
            continue;
        }
        if (m_choicesLeft == 0 || !hasRoom())
            return false;
        const auto config = m_strategy->next();
        m_choicesLeft = config ? m_choicesLeft - 1 : 0;
        if (config)
            m_pipeline.add(*config);
    }
    return true;
}

bool Sweep::hasRoom()
{
    const Crew& crew = m_context.crew;
    const std::size_t devices = std::max<std::size_t>(crew.devices, 1);
    const std::size_t workers = devices + crew.compilers;
    // A guided search chooses worse the more of its choices are still open.
    const bool isGuided = m_context.options.strategy == StrategyKind::Guided;
    if (!crew.device.isCpu)
        return m_pipeline.underWay() < (isGuided ? 2 * devices : 8 * workers);

    // A CPU device times a batch once all of it is compiled. Batches grow, so that the first result comes soon.
    if (m_pipeline.underWay() == 0 && !m_isFillingBatch) {
        m_batch = isGuided ? std::min(workers, 2 * devices) : std::clamp(2 * m_batch, workers, 16 * workers);
        // Compilers idle at the end of each batch, so a few last configs get none of their own.
        if (!isGuided && m_choicesLeft <= m_batch + m_batch / 2)
            m_batch = m_choicesLeft.clamped();
        m_isFillingBatch = true;
    }
    m_isFillingBatch = m_isFillingBatch && m_pipeline.underWay() < m_batch;
    return m_isFillingBatch;
}

void Sweep::ended(const Config& config, const Result* result)
{
    m_progress.done += 1;
    if (!result)
        return;
    m_progress.failed += result->measurement.status != Status::Ok;
    m_progress.reused += result->reused;
    m_strategy->learn(config, rankedMilliseconds(*result));
}

void Sweep::setActivity()
{
    const bool onlyCompiles = m_context.binaries.isBusy() && (m_context.crew.device.isCpu || m_progress.done == 0);
    m_progress.activity = m_finals ? "Timing the finalists again" : onlyCompiles ? "Compiling" : "Timing";
}

} // namespace ks
