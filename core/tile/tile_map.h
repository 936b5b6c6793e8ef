#pragma once

#include "core/base/progress.h"
#include "core/tile/tile_launch.h"

namespace ks {

/// One step of one plane. Only own mappings and traces have steps past 0.
struct Turn {
    std::uint64_t plane = 0;
    std::uint64_t step = 0;

    bool operator==(const Turn&) const = default;
};

enum class TakeState { Taken, Masked, OutOfRange };

/// What a plane does in one turn.
struct Take {
    TakeState state = TakeState::Masked;
    /// Where a masked plane would land, if that is known.
    std::optional<TileIndex> tile;
};

enum class TileState { Missed, Once, Repeated };

struct Holding {
    TileState state = TileState::Missed;
    /// The first two turns that take the tile. A map too large to keep them has only the state.
    std::optional<Turn> first;
    std::optional<Turn> second;
};

enum class CubeState { Working, PartlyMasked, Spare, OutOfRange };

struct IndexRange {
    std::int64_t begin = 0;
    std::int64_t end = 0;

    std::int64_t size() const { return end - begin; }
    bool operator==(const IndexRange&) const = default;
};

template <typename Place>
struct Finding {
    std::uint64_t count = 0;
    Place first{}; ///< Meaningless while the count is 0.
};

struct Verdict {
    Finding<TileIndex> missed;
    Finding<TileIndex> repeated;
    Finding<Turn> outOfRange;
    Finding<Turn> masked;

    bool isFaulty() const { return missed.count + repeated.count + outOfRange.count > 0; }
};

/// Which plane takes which tile, both ways round: by a preset order, by a user's formulas or as a kernel recorded it.
/// Immutable and safe to share between threads.
class TileMap {
public:
    virtual ~TileMap() = default;

    const TileLaunch& launch() const { return m_launch; }

    virtual const Verdict& verdict() const = 0;
    virtual std::uint64_t stepsOf(std::uint64_t /*plane*/) const { return m_launch.steps; }
    virtual Take takeAt(Turn turn) const = 0;
    /// The tile must be one of the launch's.
    virtual Holding holdingOf(const TileIndex& tile) const = 0;
    /// The masked or out-of-range turn that lands on a place outside the tiles. Own mappings and traces keep only some.
    virtual std::optional<Turn> strayAt(const TileIndex& place) const = 0;
    /// The places along an axis that a picture should show: the tiles, and the strays near them.
    IndexRange reachAlong(std::size_t axis) const;
    virtual CubeState stateOf(std::uint64_t cube) const = 0;
    /// Some of the missed and repeated tiles, spread over the map, so that a picture can show those below a pixel.
    virtual std::span<const TileIndex> faultyTiles() const = 0;

protected:
    explicit TileMap(TileLaunch launch) : m_launch(std::move(launch)) {}

    void reachOutTo(const TileIndex& place);

private:
    TileLaunch m_launch;
    TileIndex m_lowestStray{};
    TileIndex m_strayEnd{};
};

/// Whether an own mapping remembers who holds each tile, which only pictures and look-ups need.
enum class MapDetail { VerdictOnly, Holders };

/// A preset order costs nothing per tile. An own mapping is evaluated for every plane.
std::shared_ptr<const TileMap> mapOf(const TilePlan& plan, MapDetail detail = MapDetail::Holders,
                                     const Progress& progress = {});

/// How many different indices along each axis the planes of cubes [firstCube, firstCube + cubes) take.
std::vector<std::uint64_t> footprintOf(const TileMap& map, std::uint64_t firstCube, std::uint64_t cubes,
                                       const Progress& progress = {});

} // namespace ks
