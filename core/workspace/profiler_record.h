#pragma once

#include "core/workspace/result_columns.h"

#include <map>

namespace ks {

/// A ranking as the window shows it, with its columns. It gathers the results of several runs on one set-up.
class GrowingRecord {
public:
    /// The columns are for `shownSpec`, which may be of another problem size than the record.
    GrowingRecord(RunRecord record, const std::shared_ptr<const KernelSpec>& shownSpec);

    const std::shared_ptr<RunRecord>& record() const { return m_record; }
    std::vector<Column> columns() const { return m_columns.columns(); }
    bool has(const Config& config) const { return m_indices.contains(config); }
    /// Adds the result, or puts it in the place of its config's earlier one, and gives its index.
    std::size_t put(Result result);

private:
    std::shared_ptr<RunRecord> m_record;
    ResultColumns m_columns;
    std::map<Config, std::size_t> m_indices;
};

} // namespace ks
