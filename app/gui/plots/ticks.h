#pragma once

#include "app/gui/plots/chart.h"

class QFont;

namespace ks::gui {

/// The ends of an axis that show all of the chart, with a little air.
std::pair<double, double> fittedRange(const Chart& chart, Qt::Orientation orientation);

struct Ticks {
    QList<double> positions;
    QStringList labels;
};

/// Round ticks between `from` and `to`, no closer than their labels allow on an axis of this many pixels.
Ticks chooseTicks(const Axis& axis, double from, double to, int pixels, Qt::Orientation orientation, const QFont& font);

} // namespace ks::gui
