#pragma once

#include "core/results/analysis.h"
#include "core/results/comparison.h"
#include "core/results/store.h"

#include <iosfwd>

// What scripts read. Each object takes one line.

namespace ks {

void writeRunListJson(std::ostream& out, std::span<const RunSummary> runs);
void writeAnswerJson(std::ostream& out, const RunRecord& record, const Answer& answer);
void writeComparisonJson(std::ostream& out, const Comparison& comparison);

} // namespace ks
