#pragma once

#include "app/gui/results/findings.h"

namespace ks::gui {

/// How far from its category a scatter plot spreads the points of one value.
constexpr double jitter = 0.3;

/// A chart that says which run it is of, and why it is empty if it stays so.
Chart chartOf(const Focus& focus, const QString& title, Drag drag);

/// Each column's `low` and `high` are its range of times.
Chart histogramChart(const Focus& focus);
/// Keys are indices of results, here and in the roofline.
Chart scatterChart(const Focus& focus, const Quantity& x, const Quantity& y);
Chart rooflineChart(const Focus& focus);

} // namespace ks::gui
