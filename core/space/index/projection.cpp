#include "core/space/index/projection.h"

#include <set>

namespace ks::index {
namespace {

/// A node of the projection stands for the set of nodes that its combinations can reach.
using NodeSets = Lists<std::uint64_t>;

/// The distinct edges that leave the nodes, by value and then target; without their values if those are dropped.
void collectEdges(const Layer& layer, std::span<const std::uint64_t> nodes, bool keepsValues, std::vector<Edge>& edges)
{
    edges.clear();
    for (const std::uint64_t node : nodes) {
        for (const Edge& edge : layer.nodes[node])
            edges.push_back({keepsValues ? edge.value : 0, edge.target});
    }
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
}

bool completeFrom(const Graph& graph, const DimensionSet& kept, std::size_t depth, std::uint32_t node, Config& config,
                  std::set<std::pair<std::size_t, std::uint32_t>>& deadEnds)
{
    if (depth == graph.layers().size())
        return true;
    const Layer& layer = graph.layers()[depth];
    if (kept[layer.dimension]) {
        const Edge* edge = findEdge(layer.nodes[node], config[layer.dimension]);
        return edge && completeFrom(graph, kept, depth + 1, edge->target, config, deadEnds);
    }
    if (deadEnds.contains({depth, node}))
        return false;
    for (const Edge& edge : layer.nodes[node]) {
        config[layer.dimension] = edge.value;
        if (completeFrom(graph, kept, depth + 1, edge.target, config, deadEnds))
            return true;
    }
    deadEnds.emplace(depth, node);
    return false;
}

} // namespace

Graph project(const Graph& graph, const DimensionSet& kept, Budget& budget)
{
    std::vector<Layer> layers;
    NodeSets sets{{0, 1}, {0}};
    std::vector<Edge> edges;
    std::vector<std::uint64_t> targets;
    for (const Layer& source : graph.layers()) {
        Layer& layer = layers.emplace_back(Layer{source.dimension});
        ListSet<std::uint64_t> next;
        budget.startLayer(sets.size());
        for (std::uint32_t set = 0; set < sets.size(); ++set) {
            collectEdges(source, sets[set], kept[source.dimension], edges);
            for (std::size_t i = 0; i < edges.size(); ++i) {
                targets.push_back(edges[i].target);
                if (i + 1 == edges.size() || edges[i + 1].value != edges[i].value) {
                    layer.nodes.items.push_back({edges[i].value, next.add(targets)});
                    targets.clear();
                }
            }
            layer.nodes.close();
            budget.check(set + 1, layer.nodes.bytes() + next.bytes());
        }
        budget.finishLayer(layer.nodes.bytes());
        sets = next.take();
    }
    return Graph::reduce(std::move(layers));
}

void complete(const Graph& graph, const DimensionSet& kept, Config& config)
{
    std::set<std::pair<std::size_t, std::uint32_t>> deadEnds;
    completeFrom(graph, kept, 0, 0, config, deadEnds);
}

} // namespace ks::index
