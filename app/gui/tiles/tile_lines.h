#pragma once

class QPainter;

namespace ks::gui {

class MapState;
class TileCanvas;

/// Draws what lies over the tiles: ragged edges, blocks, the path, the spot's cube, and faults too small to see.
void paintTileLines(QPainter& painter, const TileCanvas& canvas, const MapState& state);

} // namespace ks::gui
