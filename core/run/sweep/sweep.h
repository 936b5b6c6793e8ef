#pragma once

#include "core/run/sweep/finals.h"
#include "core/run/sweep/pipeline.h"

namespace ks {

/// Makes one ranking: keeps a crew supplied with the strategy's choices until the rows or the budget end, and then
/// holds the finals.
class Sweep {
public:
    using Clock = std::chrono::steady_clock;
    enum class State { Waiting, HasMoreToDo, Done };

    Sweep(SweepContext context, Rows rows, std::optional<Seconds> timeBudget, const Progress& progress);

    /// Does what needs no answer from a worker, for a short while at most.
    State advance();
    /// Stores and reports the results that have come.
    void commit();
    /// Without a time left.
    const RunProgress& progress() const { return m_progress; }

private:
    bool choose();
    bool hasRoom();
    void ended(const Config& config, const Result* result);
    void setActivity();

    SweepContext m_context;
    Pipeline m_pipeline;
    std::optional<Finals> m_finals;
    Rows m_rows;
    std::unique_ptr<Strategy> m_strategy;
    std::vector<Config> m_lessons; ///< Stored results that a guided search has yet to learn.
    Count m_choicesLeft;
    Clock::time_point m_began = Clock::now();
    std::optional<Seconds> m_timeBudget;
    std::size_t m_batch = 0;
    bool m_isFillingBatch = false;
    RunProgress m_progress;
};

} // namespace ks
