#include "core/tile/tallied_map.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <bit>

namespace ks {
namespace {

constexpr std::uint64_t faultsToKeep = 2048;
constexpr std::uint64_t straysToKeep = 16'384;

void requireAtMost(std::uint64_t count, std::uint64_t limit, std::string_view noun, const TilePlan& plan)
{
    if (count > limit) {
        throw Error(fmt::format("an own mapping is checked plane by plane, for up to {}; this one has {}",
                                countOf(limit, noun), groupDigits(count)),
                    plan.where);
    }
}

} // namespace

TalliedMap::TalliedMap(TileLaunch given, MapDetail detail)
    : TileMap(std::move(given)),
      m_keepsHolders(detail == MapDetail::Holders && std::max(launch().tileCount, launch().cubes) <= maxHeldTiles)
{
    requireAtMost(launch().tileCount, maxTalliedTiles, "tile", launch().plan);
    requireAtMost(launch().planes * launch().steps, maxTalliedTurns, "plane step", launch().plan);
    m_taken.resize(divideRoundingUp(launch().tileCount, 64));
    m_repeated.resize(m_taken.size());
    if (m_keepsHolders) {
        m_firstHolders.resize(launch().tileCount);
        m_cubeMarks.resize(launch().cubes);
    }
}

Holding TalliedMap::holdingOf(const TileIndex& tile) const
{
    const std::uint64_t number = launch().numberOf(tile);
    const std::uint64_t bit = 1ULL << number % 64;
    if (!(m_taken[number / 64] & bit))
        return {};
    Holding holding{m_repeated[number / 64] & bit ? TileState::Repeated : TileState::Once};
    if (m_keepsHolders) {
        holding.first = turnAt(m_firstHolders[number]);
        if (holding.state == TileState::Repeated)
            holding.second = turnAt(m_secondHolders[number]);
    }
    return holding;
}

std::optional<Turn> TalliedMap::strayAt(const TileIndex& place) const
{
    const auto found = m_strays.find(place);
    return found == m_strays.end() ? std::nullopt : std::optional(found->second);
}

CubeState TalliedMap::stateOf(std::uint64_t cube) const
{
    if (!m_keepsHolders)
        return CubeState::Working;
    const auto has = [&](TakeState state) { return (m_cubeMarks[cube] >> static_cast<int>(state) & 1) != 0; };
    if (has(TakeState::OutOfRange))
        return CubeState::OutOfRange;
    if (!has(TakeState::Taken))
        return CubeState::Spare;
    return has(TakeState::Masked) ? CubeState::PartlyMasked : CubeState::Working;
}

void TalliedMap::tallyMasked(std::uint64_t turn, std::uint64_t cube)
{
    tallyIdle(turn, m_verdict.masked);
    markCube(cube, TakeState::Masked);
}

void TalliedMap::tallyOutOfRange(std::uint64_t turn, std::uint64_t cube)
{
    tallyIdle(turn, m_verdict.outOfRange);
    markCube(cube, TakeState::OutOfRange);
}

void TalliedMap::tallyIdle(std::uint64_t turn, Finding<Turn>& finding)
{
    if (finding.count == 0)
        finding.first = turnAt(turn);
    if (++finding.count <= straysToKeep && m_keepsHolders)
        m_idleTurns.push_back(turnAt(turn));
}

void TalliedMap::tallyRepeat(std::uint64_t turn, std::uint64_t tile)
{
    const std::uint64_t bit = 1ULL << tile % 64;
    if (m_keepsHolders && !(m_repeated[tile / 64] & bit)) {
        m_secondHolders.resize(launch().tileCount);
        m_secondHolders[tile] = static_cast<std::uint32_t>(turn);
    }
    m_repeated[tile / 64] |= bit;
}

void TalliedMap::finish()
{
    m_verdict.missed = findTiles(m_taken, false);
    m_verdict.repeated = findTiles(m_repeated, true);
    for (const Turn turn : m_idleTurns) {
        if (const Take take = takeAt(turn); take.tile && !launch().contains(*take.tile)) {
            m_strays.emplace(*take.tile, turn);
            reachOutTo(*take.tile);
        }
    }
}

Finding<TileIndex> TalliedMap::findTiles(const std::vector<std::uint64_t>& bits, bool set)
{
    const std::uint64_t tileCount = launch().tileCount;
    const std::uint64_t wordsPerSample = divideRoundingUp(bits.size(), faultsToKeep);
    Finding<TileIndex> finding;
    std::uint64_t nextSampledWord = 0;
    for (std::uint64_t word = 0; word < bits.size(); ++word) {
        const std::uint64_t present = tileCount - word * 64 < 64 ? (1ULL << tileCount % 64) - 1 : ~0ULL;
        const std::uint64_t found = (set ? bits[word] : ~bits[word]) & present;
        if (found == 0)
            continue;
        if (word >= nextSampledWord) {
            m_faultyTiles.push_back(launch().tileAt(word * 64 + std::countr_zero(found)));
            nextSampledWord = word + wordsPerSample;
        }
        if (finding.count == 0)
            finding.first = m_faultyTiles.back();
        finding.count += std::popcount(found);
    }
    return finding;
}

} // namespace ks
