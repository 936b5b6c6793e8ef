#include "core/tile/trace_map.h"

#include "core/base/text.h"
#include "resources/include/kernelscope/tile.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace ks {
namespace {

std::uint64_t wordAt(std::string_view bytes, std::uint64_t index)
{
    ks_word word = 0;
    std::memcpy(&word, bytes.data() + index * sizeof word, sizeof word);
    return word;
}

std::vector<TileIndex> sortedTilesOf(const TileMap& map, std::uint64_t plane)
{
    std::vector<TileIndex> tiles;
    for (std::uint64_t step = 0; step < map.stepsOf(plane); ++step) {
        if (const Take take = map.takeAt({plane, step}); take.state != TakeState::Masked)
            tiles.push_back(*take.tile);
    }
    std::ranges::sort(tiles);
    return tiles;
}

} // namespace

std::uint64_t traceCapacity(const TileLaunch& launch)
{
    const std::uint64_t expected = std::max(launch.planes * launch.steps, launch.tileCount);
    if (expected > maxTracedTiles) {
        throw Error(fmt::format("a trace holds up to {}, and this launch has {}; trace a smaller problem",
                                countOf(maxTracedTiles, "tile"), groupDigits(expected)),
                    launch.plan.where);
    }
    // A faulty kernel may take more tiles than its plan.
    return 2 * expected + 4096;
}

std::uint64_t traceBytes(const TileLaunch& launch)
{
    return (1 + traceCapacity(launch) * (KS_TRACE_INDEX + launch.rank())) * sizeof(ks_word);
}

TraceMap::TraceMap(std::shared_ptr<const TileMap> planned, std::string_view bytes, const Progress& progress)
    : TalliedMap(planned->launch(), MapDetail::Holders), m_planned(std::move(planned))
{
    readRecords(bytes);
    rebaseStamps();
    tally();
    compareWithPlan(progress);
}

std::uint64_t TraceMap::stepsOf(std::uint64_t plane) const
{
    return m_firstRecords[plane + 1] - m_firstRecords[plane];
}

Take TraceMap::takeAt(Turn turn) const
{
    if (m_isSilent[turn.plane] || turn.step >= stepsOf(turn.plane))
        return {};
    const TileIndex& tile = m_records[m_firstRecords[turn.plane] + turn.step].tile;
    return {launch().contains(tile) ? TakeState::Taken : TakeState::OutOfRange, tile};
}

std::optional<TraceStamp> TraceMap::stampOf(Turn turn) const
{
    return turn.step < stepsOf(turn.plane) ? m_records[m_firstRecords[turn.plane] + turn.step].stamp : std::nullopt;
}

Turn TraceMap::turnAt(std::uint64_t number) const
{
    const std::uint64_t plane = m_records[number].plane;
    return {plane, number - m_firstRecords[plane]};
}

void TraceMap::readRecords(std::string_view bytes)
{
    if (bytes.size() != traceBytes(launch()))
        throw Error("the trace is not of this plan; trace the config again");
    const std::uint64_t count = wordAt(bytes, 0);
    if (count > traceCapacity(launch())) {
        throw Error(fmt::format("the kernel recorded {}, and the trace has room for {}; record each tile once a plane",
                                countOf(count, "tile"), groupDigits(traceCapacity(launch()))));
    }
    if (count == 0 && m_planned->verdict().missed.count < launch().tileCount)
        throw Error("the kernel recorded no tile; it must call KS_TRACE or KS_TRACE_AT of <kernelscope/tile.h>");

    m_isSilent.assign(launch().planes, true);
    for (std::uint64_t i = 0; i < count; ++i) {
        const auto field = [&](std::size_t n) { return wordAt(bytes, 1 + i * (KS_TRACE_INDEX + launch().rank()) + n); };
        Record record{.plane = field(KS_TRACE_PLANE)};
        if (record.plane >= launch().planes)
            throw Error(fmt::format("the trace names plane {}, which the launch lacks; the kernel wrote over it",
                                    record.plane));
        if (field(KS_TRACE_SM) <= UINT32_MAX)
            record.stamp = {field(KS_TRACE_SM), field(KS_TRACE_TIME)};
        for (std::size_t axis = 0; axis < launch().rank(); ++axis)
            record.tile[axis] = static_cast<std::int64_t>(field(KS_TRACE_INDEX + axis));
        m_isSilent[record.plane] = false;
        m_records.push_back(record);
    }
    for (std::uint64_t plane = 0; plane < launch().planes; ++plane) {
        if (m_isSilent[plane])
            m_records.push_back({.plane = plane});
    }
    std::ranges::stable_sort(m_records, {}, &Record::plane);
    for (std::uint32_t i = 0; i < m_records.size(); ++i) {
        if (m_records[i].plane == m_firstRecords.size())
            m_firstRecords.push_back(i);
    }
    m_firstRecords.push_back(static_cast<std::uint32_t>(m_records.size()));
}

void TraceMap::rebaseStamps()
{
    std::uint64_t start = UINT64_MAX;
    for (const Record& record : m_records)
        start = record.stamp ? std::min(start, record.stamp->nanoseconds) : start;
    for (Record& record : m_records) {
        if (!record.stamp)
            continue;
        record.stamp->nanoseconds -= start;
        const TraceStamp last = m_lastStamp.value_or(TraceStamp{});
        m_lastStamp = {std::max(last.sm, record.stamp->sm), std::max(last.nanoseconds, record.stamp->nanoseconds)};
    }
}

void TraceMap::tally()
{
    for (std::uint64_t number = 0; number < m_records.size(); ++number) {
        const Record& record = m_records[number];
        const std::uint64_t cube = record.plane / launch().planesPerCube;
        if (m_isSilent[record.plane])
            tallyMasked(number, cube);
        else if (launch().contains(record.tile))
            tallyTaken(number, cube, launch().numberOf(record.tile));
        else
            tallyOutOfRange(number, cube);
    }
    finish();
}

void TraceMap::compareWithPlan(const Progress& progress)
{
    m_departs.resize(launch().planes);
    for (std::uint64_t plane = 0; plane < launch().planes; ++plane) {
        progress.throwIfCancelled();
        m_departs[plane] = sortedTilesOf(*this, plane) != sortedTilesOf(*m_planned, plane);
        if (m_departs[plane] && m_departures.count++ == 0)
            m_departures.first = {plane};
    }
}

bool isFaulty(const TileMap& map)
{
    const auto* trace = dynamic_cast<const TraceMap*>(&map);
    return map.verdict().isFaulty() || (trace && trace->departures().count > 0);
}

} // namespace ks
