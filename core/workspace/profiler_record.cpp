#include "core/workspace/profiler_record.h"

namespace ks {

GrowingRecord::GrowingRecord(RunRecord record, const std::shared_ptr<const KernelSpec>& shownSpec)
    : m_record(std::make_shared<RunRecord>(std::move(record))), m_columns(shownSpec)
{
    m_columns.reset(m_record.get());
    for (std::size_t index = 0; index < m_record->results.size(); ++index)
        m_indices.emplace(m_record->results[index].config, index);
}

std::size_t GrowingRecord::put(Result result)
{
    std::vector<Result>& results = m_record->results;
    const auto [place, isNew] = m_indices.try_emplace(result.config, results.size());
    (isNew ? results.emplace_back() : results[place->second]) = std::move(result);
    m_columns.update(*m_record, place->second);
    return place->second;
}

} // namespace ks
