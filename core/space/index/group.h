#pragma once

#include "core/space/index/graph.h"

#include <mutex>

namespace ks::index {

/// A graph made ready for a walk in canonical order: either its layers are in that order, or `first` lists the values
/// of its first dimension, each of which needs a graph of its own for the rest.
struct Fork {
    std::shared_ptr<const Graph> graph;
    std::optional<Layer> first;

    /// A graph of at most `sortLimit` rows is sorted whole, which costs less than walking it by one graph a value.
    static std::shared_ptr<const Fork> of(std::shared_ptr<const Graph> graph, std::uint64_t sortLimit);
};

/// Dimensions that constraints link, with their rows. A space is the product of its groups.
class Group {
public:
    explicit Group(Graph graph)
        : m_graph(std::make_shared<const Graph>(std::move(graph))), m_dimensions(m_graph->dimensions())
    {}

    const Graph& graph() const { return *m_graph; }
    const DimensionSet& dimensions() const { return m_dimensions; }
    /// Made on first use, as counting does not need it.
    const std::shared_ptr<const Fork>& fork() const;

private:
    std::shared_ptr<const Graph> m_graph;
    DimensionSet m_dimensions;
    mutable std::once_flag m_forkMade;
    mutable std::shared_ptr<const Fork> m_fork;
};

using Groups = std::vector<std::shared_ptr<const Group>>;

/// A group for each dimension, with all its values.
Groups freeGroups(const KernelSpec& spec);
/// Those of one group after another. Together they are the graph of the product.
std::vector<const Layer*> layersOf(const Groups& groups);
Count rowsOf(const Groups& groups);
/// The position of the group that holds the dimension.
std::size_t groupOf(const Groups& groups, std::size_t dimension);

} // namespace ks::index
