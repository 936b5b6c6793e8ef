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

private:
    void showMap() override;
    Spot spotAt(CellPosition cell) const override;
    QString labelAt(CellPosition cell) const override;
    void paintOverlay(QPainter& painter) const override;

    bool isFolded() const { return m_foldedColumns > 0; }
    TileIndex tileAt(CellPosition cell) const;
    /// A block's columns and rows.
    CellPosition blockShape() const;
    void paintRaggedEdges(QPainter& painter) const;
    void paintBlocks(QPainter& painter) const;
    void paintPath(QPainter& painter) const;
    std::optional<CellPosition> nextOnPath(Turn turn) const;
    void paintTinyFaults(QPainter& painter) const;
    void paintSpotCube(QPainter& painter) const;

    QString m_caption;
    std::int64_t m_foldedColumns = 0;
};

} // namespace ks::gui
