#pragma once

#include "app/gui/tiles/map_canvas.h"

namespace ks::gui {

/// The tiles of one slice, with the planes that land beside them. A single axis is folded into lines.
class TileCanvas : public MapCanvas {
    Q_OBJECT

public:
    explicit TileCanvas(MapState& state);

    /// Tells maps that stand side by side apart.
    void setCaption(const QString& caption);
    std::optional<CellPosition> cellOf(const Spot& spot) const override;
    TileIndex tileAt(CellPosition cell) const;
    bool isFolded() const { return m_foldedColumns > 0; }

private:
    void showMap() override;
    Spot spotAt(CellPosition cell) const override;
    QString labelAt(CellPosition cell) const override;
    void paintOverlay(QPainter& painter) const override;

    QString m_caption;
    std::int64_t m_foldedColumns = 0;
};

} // namespace ks::gui
