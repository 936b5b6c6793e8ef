#pragma once

#include "app/gui/plots/mark_geometry.h"

class QPainter;

namespace ks::gui {

void paintSeries(QPainter& painter, const Series& series, const MarkGeometry& geometry, const QPalette& palette);

} // namespace ks::gui
