#pragma once

#include "app/gui/plots/mark_geometry.h"

class QPainter;

namespace ks::gui {

void paintSeries(QPainter& painter, const Series& series, const MarkGeometry& geometry, const QPalette& palette);
/// Against the right end of `line`. Entries that find no room are left out, the first ones first.
void paintLegend(QPainter& painter, const Chart& chart, QRect line, const QPalette& palette);

} // namespace ks::gui
