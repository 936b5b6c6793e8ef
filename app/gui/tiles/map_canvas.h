#pragma once

#include "app/gui/tiles/cell_canvas.h"
#include "app/gui/tiles/folding.h"
#include "app/gui/tiles/map_state.h"

namespace ks::gui {

/// One of a map's linked pictures: each shows the spot that the pointer or the keyboard chooses in any of them.
class MapCanvas : public CellCanvas {
public:
    explicit MapCanvas(MapState& state);

    /// Zooms in on the picked spot, unless it is plain to see.
    void closeInOnPick();
    /// Nothing where the picture does not have the spot.
    virtual std::optional<CellPosition> cellOf(const Spot& spot) const = 0;

protected:
    const TileMap& map() const { return *m_state.map(); }
    const TileLaunch& launch() const { return map().launch(); }

    /// Sets the title and the content. Only called while there is a map.
    virtual void showMap() = 0;
    virtual Spot spotAt(CellPosition cell) const = 0;

    void refresh() final;
    void paintOverlay(QPainter& painter) const override;
    void hoverAt(std::optional<CellPosition> cell) final;
    void pickAt(CellPosition cell) final;
    std::optional<CellPosition> pickedCell() const final;

    /// A frame that shows on any colour, and never shrinks out of sight.
    void paintRing(QPainter& painter, CellPosition cell, const QColor& color) const;

    MapState& m_state;
};

} // namespace ks::gui
