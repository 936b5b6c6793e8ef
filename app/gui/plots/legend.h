#pragma once

#include "app/gui/plots/chart.h"

#include <QRect>

class QPainter;

namespace ks::gui {

/// Against the right end of `line`. Entries that find no room are left out, the first ones first.
void paintLegend(QPainter& painter, const Chart& chart, QRect line, const QPalette& palette);

} // namespace ks::gui
