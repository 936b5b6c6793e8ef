#pragma once

#include "app/gui/plots/chart.h"
#include "core/results/run_record.h"

namespace ks::gui {

QString capitalized(QString text);
/// "1.25×"
QString ratioText(double ratio);
/// A run's timestamp in the user's time zone: "2027-01-02 18:40".
QString dateText(const std::string& timestamp);
/// "matmul on NVIDIA H100, M=4096"
QString titleOf(const RunRecord& run);
/// The title, and how the run was measured.
QString provenanceOf(const RunRecord& run);

/// For a series whose keys are indices into the run's results.
std::function<QString(const Point&)> describeResults(SharedRun run);

} // namespace ks::gui
