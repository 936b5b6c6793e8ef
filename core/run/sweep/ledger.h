#pragma once

#include "core/results/store.h"
#include "core/run/coordinator.h"

namespace ks {

/// The median of a result that may be ranked.
std::optional<double> rankedMilliseconds(const Result& result);

/// One ranking as it grows. The listener hears of a result only once the store has it.
class Ledger {
public:
    Ledger(RunSetup setup, const RowSource& candidates, Store& store, RunListener& listener);

    const RunRecord& record() const { return *m_record; }
    std::size_t add(Result result);
    /// Stores what was added since the last call, in one transaction, and then reports it.
    void commit();

    void replace(std::span<const std::size_t> indices, std::span<const Result> results);
    void setReferenceTiming(const Timing& timing);

private:
    std::shared_ptr<RunRecord> m_record;
    Store& m_store;
    RunListener& m_listener;
    std::size_t m_committed = 0;
};

} // namespace ks
