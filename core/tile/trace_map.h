#pragma once

#include "core/tile/tallied_map.h"

namespace ks {

constexpr std::uint64_t maxTracedTiles = 1 << 21;

/// How many records a traced launch has room for. Throws an Error for a launch too large to trace.
std::uint64_t traceCapacity(const TileLaunch& launch);
std::uint64_t traceBytes(const TileLaunch& launch);

/// Where and when a plane took a tile.
struct TraceStamp {
    std::uint64_t sm = 0;
    std::uint64_t nanoseconds = 0; ///< Since the first record.
};

/// The tiles that a kernel really took. A plane that recorded none counts as masked.
class TraceMap final : public TalliedMap {
public:
    /// `bytes` are those of the trace argument after one launch of the plan's config.
    TraceMap(std::shared_ptr<const TileMap> planned, std::string_view bytes, const Progress& progress = {});

    std::uint64_t stepsOf(std::uint64_t plane) const override;
    Take takeAt(Turn turn) const override;

    const TileMap& planned() const { return *m_planned; }
    /// The planes that took other tiles than the plan gives them.
    const Finding<Turn>& departures() const { return m_departures; }
    bool departs(std::uint64_t plane) const { return m_departs[plane]; }

    /// Only CUDA stamps its records.
    std::optional<TraceStamp> stampOf(Turn turn) const;
    /// The largest SM number and time, where there are stamps.
    const std::optional<TraceStamp>& lastStamp() const { return m_lastStamp; }

private:
    struct Record {
        std::uint64_t plane = 0;
        std::optional<TraceStamp> stamp;
        TileIndex tile{};
    };

    Turn turnAt(std::uint64_t number) const override;
    void readRecords(std::string_view bytes);
    void rebaseStamps();
    void tally();
    void compareWithPlan(const Progress& progress);

    std::shared_ptr<const TileMap> m_planned;
    /// By plane, then in the order written. A plane that wrote none has one stand-in, so that every plane has a turn.
    std::vector<Record> m_records;
    std::vector<std::uint32_t> m_firstRecords; ///< Of each plane, and then the end.
    std::vector<bool> m_isSilent;
    std::vector<bool> m_departs;
    Finding<Turn> m_departures;
    std::optional<TraceStamp> m_lastStamp;
};

/// Whether the verdict is faulty or, for a trace, the kernel departs from its plan.
bool isFaulty(const TileMap& map);

} // namespace ks
