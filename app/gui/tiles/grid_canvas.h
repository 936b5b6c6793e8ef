#pragma once

#include "app/gui/tiles/map_canvas.h"

namespace ks::gui {

/// The launch's grid of cubes. Long rows are folded into lines.
class GridCanvas : public MapCanvas {
    Q_OBJECT

public:
    using MapCanvas::MapCanvas;

    std::optional<CellPosition> cellOf(const Spot& spot) const override;

private:
    void showMap() override;
    Spot spotAt(CellPosition cell) const override;
    QString labelAt(CellPosition cell) const override;

    Folding m_folding;
};

} // namespace ks::gui
