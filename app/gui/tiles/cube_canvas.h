#pragma once

#include "app/gui/tiles/map_canvas.h"

namespace ks::gui {

/// The planes of the spot's cube, with the tile that each takes in each step.
class CubeCanvas : public MapCanvas {
    Q_OBJECT

public:
    explicit CubeCanvas(MapState& state);

    std::optional<CellPosition> cellOf(const Spot& spot) const override;

private:
    void showMap() override;
    Spot spotAt(CellPosition cell) const override;
    QString labelAt(CellPosition cell) const override;
    std::optional<std::uint64_t> spotCube() const;
    std::optional<Turn> turnAt(CellPosition cell) const;

    std::optional<std::uint64_t> m_cube;
    std::uint64_t m_steps = 1;
    Folding m_folding;
};

} // namespace ks::gui
