#include "core/run/sweep/ledger.h"

#include "core/results/ranking.h"

#include <utility>

namespace ks {

std::optional<double> rankedMilliseconds(const Result& result)
{
    const Timing* timing = rankedTiming(result);
    return timing ? std::optional(timing->median) : std::nullopt;
}

Ledger::Ledger(RunSetup setup, const RowSource& candidates, Store& store, RunListener& listener)
    : m_record(std::make_shared<RunRecord>(RunRecord{.started = currentTimestamp(),
                                                     .setup = std::move(setup),
                                                     .spec = candidates.spec(),
                                                     .candidates = candidates.count()})),
      m_store(store), m_listener(listener)
{
    m_listener.began(m_record);
}

std::size_t Ledger::add(Result result)
{
    m_record->results.push_back(std::move(result));
    return m_record->results.size() - 1;
}

void Ledger::commit()
{
    const std::vector<Result>& results = m_record->results;
    if (m_committed == results.size())
        return;
    if (m_record->id == 0)
        m_record->id = m_store.addRun(*m_record);
    m_store.save(m_record->id, std::span(results).subspan(m_committed));
    for (std::size_t index = std::exchange(m_committed, results.size()); index < results.size(); ++index)
        m_listener.resultAdded(*m_record, index);
}

void Ledger::replace(std::span<const std::size_t> indices, std::span<const Result> results)
{
    commit();
    m_store.save(m_record->id, results);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        m_record->results[indices[i]] = results[i];
        m_listener.resultRetimed(*m_record, indices[i]);
    }
}

void Ledger::setReferenceTiming(const Timing& timing)
{
    commit();
    m_record->referenceTiming = timing;
    m_store.updateRun(*m_record);
    m_listener.referenceTimed(*m_record);
}

} // namespace ks
