#pragma once

#include "app/gui/results/focus_view.h"

namespace ks::gui {

FocusView* makeScatterView(ResultsModel& model);
FocusView* makeHeatMapView(ResultsModel& model);
FocusView* makeParallelView(ResultsModel& model);
FocusView* makeEffectsView(ResultsModel& model);
FocusView* makeRooflineView(ResultsModel& model);

} // namespace ks::gui
