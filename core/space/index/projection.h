#pragma once

#include "core/space/index/budget.h"
#include "core/space/index/graph.h"

namespace ks::index {

/// The distinct combinations that the rows have in the kept dimensions, with every other dimension at its first value.
Graph project(const Graph& graph, const DimensionSet& kept, Budget& budget);

/// Sets the graph's other dimensions so that `config`, a combination of project(), becomes one of its rows.
void complete(const Graph& graph, const DimensionSet& kept, Config& config);

} // namespace ks::index
