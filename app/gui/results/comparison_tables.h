#pragma once

#include "app/gui/plots/table_model.h"
#include "core/results/comparison.h"

namespace ks::gui {

using SharedComparison = std::shared_ptr<const Comparison>;

/// The best single choice, or why there is none.
QString verdictText(const Comparison& comparison);
/// A column a run: what differed in the set-up, each winner and its loss elsewhere, and the counts of verdicts.
Table summaryTable(const Comparison& comparison);
/// A row a config, by worst loss. With `only`, those that fare so in some later run, the largest change first.
std::vector<const ComparedConfig*> listedConfigs(const Comparison& comparison, std::optional<Change> only);
Table configTable(const SharedComparison& comparison, std::vector<const ComparedConfig*> listed);

} // namespace ks::gui
