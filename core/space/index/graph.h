#pragma once

#include "core/space/config.h"
#include "core/space/index/lists.h"

#include <bitset>

namespace ks::index {

using DimensionSet = std::bitset<maxDimensions>;

inline bool isSubset(const DimensionSet& part, const DimensionSet& whole)
{
    return (part & ~whole).none();
}

constexpr std::uint32_t noNode = UINT32_MAX;

struct Edge {
    std::uint32_t value;  ///< A position among the dimension's values.
    std::uint32_t target; ///< A node of the next layer; 0 in the last.

    auto operator<=>(const Edge&) const = default;
};

struct Layer {
    std::size_t dimension = 0;
    Lists<Edge> nodes;       ///< Each node's edges, by ascending value.
    std::vector<Count> rows; ///< By node of the next layer, the paths from there to the end.
};

/// The edge with this value, or null.
const Edge* findEdge(std::span<const Edge> edges, std::uint32_t value);

/// The rows of some dimensions, as the paths through a layered graph from node 0 of the first layer. The layers come
/// in any order. Every node lies on a path, unless there are no rows and hence no layers.
class Graph {
public:
    /// Drops dead ends, merges nodes that have the same future and counts the paths. Every node must be reachable.
    /// `ends` maps the last layer's targets to 0, or to noNode where they are dead.
    static Graph reduce(std::vector<Layer> layers, std::vector<std::uint32_t> ends = {0});
    /// As reduce(), for layers without dead ends that are not worth merging.
    static Graph count(std::vector<Layer> layers);
    /// One dimension that takes the first `values` values.
    static Graph free(std::size_t dimension, std::size_t values);

    const std::vector<Layer>& layers() const { return m_layers; }
    const Count& rows() const { return m_rows; }
    DimensionSet dimensions() const;
    /// The one that comes first in canonical order.
    std::size_t firstDimension() const;
    std::size_t edgeCount() const;
    std::size_t layerOf(std::size_t dimension) const;

    bool contains(const Config& config) const;
    /// Writes the path with this number, in the order of the layers, into `config`.
    void pick(Count number, Config& config) const;
    /// For these layers, the rows that have each value; a layer's list ends at its last value in use.
    std::vector<std::vector<Count>> valueCounts(std::size_t firstLayer, std::size_t endLayer) const;

    /// The rows whose value in the layer is among `values`, which ascend.
    Graph restricted(std::size_t layer, std::span<const std::uint32_t> values) const;
    /// The rows that have this value in the layer, without that layer.
    Graph given(std::size_t layer, std::uint32_t value) const;

private:
    Graph copy(std::size_t layer, std::span<const std::uint32_t> values, bool dropsLayer) const;

    std::vector<Layer> m_layers;
    Count m_rows;
};

/// The edge whose paths include the one with this number, which becomes its number among them.
const Edge* edgeOfPath(std::span<const Edge> edges, std::span<const Count> rows, Count& number);

} // namespace ks::index
