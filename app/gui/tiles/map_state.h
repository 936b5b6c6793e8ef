#pragma once

#include "core/tile/trace_map.h"

#include <QObject>

namespace ks::gui {

enum class Coloring { Order, Cube, Plane, Wave, Sm, StartTime };

/// How a map is drawn. Maps that stand side by side share it.
struct MapStyle {
    Coloring coloring = Coloring::Order;
    bool showsPath = true;
    std::optional<std::uint64_t> cubesPerWave;
    std::optional<std::uint64_t> wave; ///< Absent while the whole launch shows.

    bool operator==(const MapStyle&) const = default;
};

/// Which two axes the picture of the tiles shows, and where it cuts the others.
struct Slice {
    std::size_t across = 0;
    std::size_t down = 1;
    TileIndex at{};

    bool contains(const TileIndex& tile) const;
    bool operator==(const Slice&) const = default;
};

/// A turn and its tile. A missed tile has no turn, and a masked turn may have no tile.
struct Spot {
    std::optional<Turn> turn;
    std::optional<TileIndex> tile;

    bool isEmpty() const { return !turn && !tile; }
    bool operator==(const Spot&) const = default;
};

/// What the linked pictures of one map share.
class MapState : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Null while there is nothing to show.
    const std::shared_ptr<const TileMap>& map() const { return m_map; }
    const TraceMap* trace() const { return dynamic_cast<const TraceMap*>(m_map.get()); }
    /// Picks the map's first fault or, without one, keeps the picked tile where it can.
    void setMap(std::shared_ptr<const TileMap> map);

    const MapStyle& style() const { return m_style; }
    template <typename T>
    void setStyle(T MapStyle::* member, std::type_identity_t<T> value)
    {
        MapStyle style = m_style;
        style.*member = value;
        setStyle(style);
    }
    void setStyle(const MapStyle& style);
    /// The style's, unless the map cannot be coloured so.
    Coloring coloring() const;
    /// The style's or, without one, a number that makes a few waves.
    std::uint64_t cubesPerWave() const;
    std::uint64_t waveCount() const;
    std::optional<std::uint64_t> wave() const;

    const Slice& slice() const { return m_slice; }
    void setSlice(const Slice& slice);
    void swapAxes();

    Spot spotOf(const TileIndex& tile) const;
    Spot spotOf(Turn turn) const;
    /// The first case of each kind of fault, then the first masked plane.
    std::vector<Spot> findings() const;

    const Spot& picked() const { return m_picked; }
    /// What the pointer is over or else what was picked.
    const Spot& spot() const { return m_hovered.isEmpty() ? m_picked : m_hovered; }
    void hover(const Spot& spot);
    void pick(const Spot& spot);

signals:
    void mapChanged();
    void styleChanged();
    void sliceChanged();
    void spotChanged();
    void spotPicked();

private:
    std::shared_ptr<const TileMap> m_map;
    MapStyle m_style;
    Slice m_slice;
    Spot m_hovered;
    Spot m_picked;
};

} // namespace ks::gui
