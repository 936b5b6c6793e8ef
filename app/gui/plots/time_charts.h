#pragma once

#include "app/gui/plots/chart.h"
#include "core/results/analysis.h"

namespace ks::gui {

Axis timeAxis();
/// With as many bins as suit the number of times.
Histogram histogramFor(std::span<const double> times);
/// A column for each bin that is not empty. `noun` is what it counts: "sample".
Series histogramSeries(const Histogram& histogram, const char* noun);

} // namespace ks::gui
