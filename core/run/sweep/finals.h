#pragma once

#include "core/run/sweep/sweep_context.h"

namespace ks {

/// The fastest few results that could each be the true best, by time. Equal timings, as twins have, count as one.
std::vector<std::size_t> finalistsOf(std::span<const Result> results);

/// Times a ranking's finalists again, in turns on one device. The least of many noisy times is likely a lucky one,
/// so a config that was no finalist may come to lead; then there is another round.
class Finals {
public:
    explicit Finals(SweepContext& context) : m_context(context) {}

    /// Call whenever the crew is idle. False once there is nothing more to do.
    bool advance();

private:
    struct Round {
        std::vector<std::size_t> indices;
        std::vector<Result> results; ///< Under their new keys.
        std::vector<std::shared_ptr<Candidate>> candidates;
    };

    std::optional<Round> nextRound();
    bool takeFromStore(Round& round);
    void compile(Round& round);
    bool submit(Round round);
    void finish(Round round, std::span<const std::size_t> turnOf, std::span<const Measurement> measurements);

    SweepContext& m_context;
    std::vector<std::size_t> m_retimed;
    int m_rounds = 0;
    std::optional<Round> m_compiling;
};

} // namespace ks
