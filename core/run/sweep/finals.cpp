#include "core/run/sweep/finals.h"

#include "core/results/ranking.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace ks {
namespace {

constexpr std::size_t mostFinalists = 5;
constexpr std::size_t mostWithTwins = 32;
constexpr int mostRounds = 3;
constexpr double closeToTheBest = 1.05;

} // namespace

std::vector<std::size_t> finalistsOf(std::span<const Result> results)
{
    const Ranking ranking = rankResults(results);
    std::vector<std::size_t> finalists;
    std::size_t distinct = 0;
    for (std::size_t i = 0; i < ranking.order.size(); ++i) {
        const Measurement& measurement = results[ranking.order[i]].measurement;
        const Timing& best = *results[ranking.order.front()].measurement.timing;
        if (ranking.places[i] > 1 && measurement.timing->median > best.median * closeToTheBest)
            continue;
        const bool isTwin = !finalists.empty() && results[finalists.back()].measurement.samples == measurement.samples;
        if ((!isTwin && ++distinct > mostFinalists) || finalists.size() == mostWithTwins)
            break;
        finalists.push_back(ranking.order[i]);
    }
    return finalists;
}

bool Finals::advance()
{
    while (true) {
        if (m_compiling && m_context.binaries.isBusy())
            return true;
        if (m_compiling)
            return submit(*std::exchange(m_compiling, {}));
        auto round = nextRound();
        if (!round)
            return false;
        if (!takeFromStore(*round)) {
            compile(*round);
            m_compiling = std::move(round);
        }
    }
}

std::optional<Finals::Round> Finals::nextRound()
{
    const std::vector<Result>& results = m_context.ledger.record().results;
    Round round{.indices = finalistsOf(results)};
    if (round.indices.empty() || std::ranges::count(m_retimed, round.indices.front()) > 0 || ++m_rounds > mostRounds)
        return std::nullopt;
    m_retimed.insert(m_retimed.end(), round.indices.begin(), round.indices.end());

    std::string field;
    for (const std::size_t index : round.indices)
        field += fmt::format("{} {}\n", results[index].key, results[index].measurement.timing->median);
    for (const std::size_t index : round.indices)
        round.results.emplace_back(results[index]).key = finalistKey(results[index].key, field);
    return round;
}

bool Finals::takeFromStore(Round& round)
{
    std::vector<Result> results = round.results;
    for (Result& result : results) {
        auto stored = m_context.reusable(result.key);
        if (!stored)
            return false;
        result.measurement = std::move(*stored);
        result.reused = true;
    }
    m_context.ledger.replace(round.indices, results);
    return true;
}

void Finals::compile(Round& round)
{
    for (const Result& result : round.results) {
        const auto candidate = std::make_shared<Candidate>(Candidate{m_context.jobs.job(result.config)});
        round.candidates.push_back(candidate);
        m_context.binaries.want(candidate->job.kernel, [candidate](const Binaries::Outcome& outcome) {
            if (outcome && outcome->status == Status::Ok)
                candidate->compiled = outcome->compiled;
        });
    }
    m_context.binaries.dispatch();
}

bool Finals::submit(Round round)
{
    RetimeRequest request;
    std::map<std::string, std::size_t> turnOfTwins;
    std::vector<std::size_t> turnOf;
    for (const auto& candidate : std::exchange(round.candidates, {})) {
        if (!candidate->compiled)
            return false;
        const auto [place, isNew] =
            turnOfTwins.try_emplace(twinKey(candidate->job, candidate->compiled->binary), request.finalists.size());
        if (isNew)
            request.finalists.push_back(std::move(*candidate));
        turnOf.push_back(place->second);
    }
    // A lone winner has nobody to take turns with, unless it lost to a config that this run leaves out.
    if (request.finalists.size() == 1 && !round.results.front().measurement.stoppedEarly)
        return false;

    auto work = [this, request = std::move(request), round = std::move(round),
                 turnOf](Worker& worker) -> Mailbox::Call {
        return [this, round, turnOf, measurements = tryToMeasureOn(worker, request)] {
            finish(round, turnOf, measurements);
        };
    };
    m_context.crew.submit(Task::Kind::Launch, std::move(work), [] {});
    return true;
}

void Finals::finish(Round round, std::span<const std::size_t> turnOf, std::span<const Measurement> measurements)
{
    // A worker that died or hung says nothing of whose turn it was.

    if (measurements.size() <= std::ranges::max(turnOf))
        return m_context.listener.warned("the finalists keep their first times: " + measurements.front().message);

    std::vector<std::size_t> indices;
    std::vector<Result> results;
    for (std::size_t i = 0; i < round.results.size(); ++i) {
        const Measurement& again = measurements[turnOf[i]];
        // Refused here means that a rival brought the device down.
        if (again.status == Status::Refused)
            continue;
        indices.push_back(round.indices[i]);
        Result& result = results.emplace_back(std::move(round.results[i]));
        result.measurement = again;
        result.reused = false;
        // A kernel that is right only now and then must not come back from the store as right.
        if (again.status != Status::Ok)
            result.key = jobKeyOf(result.key);
    }
    m_context.ledger.replace(indices, results);
}

} // namespace ks
