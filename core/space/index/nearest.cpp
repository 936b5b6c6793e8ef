#include "core/space/index/nearest.h"

#include <set>

namespace ks::index {
namespace {

/// By layer and node, the least distance that the layers from there on can add.
std::vector<std::vector<std::uint64_t>> leastRemaining(std::span<const Layer* const> layers, const Distance& distance)
{
    std::vector<std::vector<std::uint64_t>> least(layers.size() + 1, {0});
    for (std::size_t i = layers.size(); i-- > 0;) {
        const Layer& layer = *layers[i];
        least[i].assign(layer.nodes.size(), UINT64_MAX);
        for (std::uint32_t node = 0; node < layer.nodes.size(); ++node) {
            for (const Edge& edge : layer.nodes[node])
                least[i][node] =
                    std::min(least[i][node], distance.in(layer.dimension, edge.value) + least[i + 1][edge.target]);
        }
    }
    return least;
}

struct Path {
    std::uint64_t least; ///< The distance of its best completion.
    Config config;
    std::uint32_t node;

    auto operator<=>(const Path&) const = default;
};

} // namespace

std::vector<Config> nearestRows(const Groups& groups, const Distance& distance, std::size_t limit)
{
    const std::vector<const Layer*> layers = layersOf(groups);
    // What remains is known exactly, so the best rows can only start with the best prefixes.
    const auto remaining = leastRemaining(layers, distance);
    std::set<Path> best{{remaining[0][0], Config(layers.size()), 0}};
    for (std::size_t i = 0; i < layers.size(); ++i) {
        std::set<Path> longer;
        for (const Path& path : best) {
            for (const Edge& edge : layers[i]->nodes[path.node]) {
                const std::uint64_t least = path.least - remaining[i][path.node] +
                                            distance.in(layers[i]->dimension, edge.value) +
                                            remaining[i + 1][edge.target];
                if (!longer.empty() && longer.size() == limit && least > longer.rbegin()->least)
                    continue;
                Path next{least, path.config, edge.target};
                next.config[layers[i]->dimension] = edge.value;
                longer.insert(std::move(next));
                if (longer.size() > limit)
                    longer.erase(std::prev(longer.end()));
            }
        }
        best = std::move(longer);
    }
    std::vector<Config> rows;
    rows.reserve(best.size());
    for (const Path& path : best)
        rows.push_back(path.config);
    return rows;
}

} // namespace ks::index
