#pragma once

#include "app/gui/results/findings.h"

namespace ks::gui {

/// The best time for each pair of values of two dimensions. A cell's key is the index of that result.
Chart heatMapChart(const Focus& focus, const Quantity& x, const Quantity& y);

/// A bar for each of the findings' effects, whose place is its key; `chosen` stands out.
Chart sharesChart(const Focus& focus, std::size_t chosen);
/// The quartiles and the best time for each value of one effect's dimension.
Chart valuesChart(const Focus& focus, std::size_t effect);

} // namespace ks::gui
