#include "core/run/search/guided_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ks {
namespace {

constexpr std::size_t openingResults = 3;
constexpr int openingDraws = 8;

// The model's cost is cubic in its points. Past these numbers it sees the fastest results, the newest ones and an
// even spread of the rest, so a choice costs the same at any number of results.
constexpr std::size_t fastestKept = 70;
constexpr std::size_t newestKept = 50;
constexpr std::size_t spreadKept = 40;
constexpr std::size_t underWayKept = 64;

constexpr int randomCandidates = 60;
constexpr int nearCandidates = 24;
constexpr std::size_t runnersUpKept = 20;

} // namespace

GuidedSearch::GuidedSearch(Rows rows, std::uint64_t seed)
    : m_rows(std::move(rows)), m_axes(*m_rows), m_neighbourhood(*m_rows, m_axes, seed), m_model(m_axes.priorWeights()),
      m_shuffle(m_rows->count(), seed)
{}

std::optional<Config> GuidedSearch::next()
{
    if (m_rows->count() == m_seen.size())
        return std::nullopt;
    const bool canRank =
        m_lessons.size() >= openingResults && m_lessons.front().milliseconds < m_lessons.back().milliseconds;
    std::optional<Config> choice = canRank ? modelChoice() : openingChoice();
    if (!choice)
        choice = anyUnseenRow();
    m_seen.insert(choice.value());
    m_underWay.push_back(*choice);
    return choice;
}

void GuidedSearch::learn(const Config& config, std::optional<double> milliseconds)
{
    if (!m_rows->contains(config))
        return;
    const bool wasUnderWay = std::erase(m_underWay, config) > 0;
    if (!m_seen.insert(config).second && !wasUnderWay)
        std::erase_if(m_lessons, [&config](const Lesson& lesson) { return lesson.config == config; });
    const double time = milliseconds && std::isfinite(*milliseconds) ? *milliseconds : HUGE_VAL;
    m_lessons.insert(std::ranges::upper_bound(m_lessons, time, {}, &Lesson::milliseconds),
                     {time, m_lessons.size(), config});
}

/// With nothing to go by, the best of a few random rows is the one with most powers of two.
std::optional<Config> GuidedSearch::openingChoice()
{
    std::optional<Config> choice;
    for (int draw = 0; draw < openingDraws; ++draw) {
        Config row = m_neighbourhood.anyRow();
        if (!m_seen.contains(row) && (!choice || m_axes.oddness(row) < m_axes.oddness(*choice)))
            choice = std::move(row);
    }
    return choice;
}

std::optional<Config> GuidedSearch::modelChoice()
{
    fitModel();
    std::set<Config> rated;
    Candidates candidates;
    std::vector<Config> rows = std::exchange(m_runnersUp, {});
    std::generate_n(std::back_inserter(rows), randomCandidates, [this] { return m_neighbourhood.anyRow(); });
    rate(std::move(rows), rated, candidates);
    rate(rowsAround(m_lessons[0].config, nearCandidates), rated, candidates);
    rate(rowsAround(m_lessons[1].config, 0), rated, candidates);
    if (candidates.empty())
        return std::nullopt;

    // Climb from the most promising candidate, which may lie far from every result.
    for (int step = 0; step < 2; ++step)
        rate(rowsAround(candidates.begin()->second, nearCandidates / 3), rated, candidates);
    for (auto it = std::next(candidates.begin()); it != candidates.end() && m_runnersUp.size() < runnersUpKept; ++it)
        m_runnersUp.push_back(it->second);
    return candidates.begin()->second;
}

std::optional<Config> GuidedSearch::anyUnseenRow()
{
    while (const std::optional<Count> number = m_shuffle.next()) {
        if (Config row = m_rows->pick(*number); !m_seen.contains(row))
            return row;
    }
    return std::nullopt;
}

void GuidedSearch::fitModel()
{
    const std::size_t count = m_lessons.size();
    const std::size_t stride =
        count <= fastestKept + newestKept + spreadKept ? 1 : (count - fastestKept) / spreadKept + 1;
    std::vector<Point> points;
    std::vector<double> times;
    for (std::size_t rank = 0; rank < count; ++rank) {
        const Lesson& lesson = m_lessons[rank];
        if (rank < fastestKept || lesson.number + newestKept >= count || (count - 1 - rank) % stride == 0) {
            points.push_back(m_axes.pointOf(lesson.config));
            times.push_back(lesson.milliseconds);
        }
    }
    for (const Config& config : std::span(m_underWay).last(std::min(m_underWay.size(), underWayKept)))
        points.push_back(m_axes.pointOf(config));
    m_model.fit(points, times);
}

std::vector<Config> GuidedSearch::rowsAround(const Config& config, int further)
{
    std::vector<Config> rows = m_neighbourhood.adjacentTo(config);
    std::generate_n(std::back_inserter(rows), further, [&] { return m_neighbourhood.near(config); });
    return rows;
}

void GuidedSearch::rate(std::vector<Config> rows, std::set<Config>& rated, Candidates& candidates) const
{
    std::erase_if(rows, [&](const Config& row) { return m_seen.contains(row) || !rated.insert(row).second; });
    std::vector<Point> points(rows.size());
    std::ranges::transform(rows, points.begin(), [this](const Config& row) { return m_axes.pointOf(row); });
    const std::vector<float> promises = m_model.promise(points);
    for (std::size_t i = 0; i < rows.size(); ++i)
        candidates.emplace(promises[i], std::move(rows[i]));
}

} // namespace ks
