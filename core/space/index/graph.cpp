#include "core/space/index/graph.h"

#include <ranges>

namespace ks::index {
namespace {

/// Copies the nodes that a frontier reaches, numbering the next layer's nodes as it meets them.
class LayerCopier {
public:
    explicit LayerCopier(const Layer& source) : m_copy{source.dimension}, m_numbers(source.rows.size(), noNode) {}

    void add(const Edge& edge)
    {
        if (m_numbers[edge.target] == noNode) {
            m_numbers[edge.target] = m_reached.size();
            m_reached.push_back(edge.target);
        }
        m_copy.nodes.items.push_back({edge.value, m_numbers[edge.target]});
    }

    void addAll(std::span<const Edge> edges)
    {
        for (const Edge& edge : edges)
            add(edge);
    }

    void addThoseWith(std::span<const Edge> edges, std::span<const std::uint32_t> values)
    {
        for (const std::uint32_t value : values) {
            if (const Edge* edge = findEdge(edges, value))
                add(*edge);
        }
    }

    void closeNode() { m_copy.nodes.close(); }
    Layer takeLayer() { return std::move(m_copy); }
    std::vector<std::uint32_t> takeReached() { return std::move(m_reached); }

private:
    Layer m_copy;
    std::vector<std::uint32_t> m_numbers;
    std::vector<std::uint32_t> m_reached;
};

} // namespace

const Edge* findEdge(std::span<const Edge> edges, std::uint32_t value)
{
    const auto found = std::ranges::lower_bound(edges, value, {}, &Edge::value);
    return found != edges.end() && found->value == value ? &*found : nullptr;
}

const Edge* edgeOfPath(std::span<const Edge> edges, std::span<const Count> rows, Count& number)
{
    if (rows.size() == 1) {
        const std::uint64_t position = (number / rows[0]).clamped();
        number = number % rows[0];
        return &edges[position];
    }
    const Edge* edge = edges.data();
    for (; number >= rows[edge->target]; ++edge)
        number -= rows[edge->target];
    return edge;
}

Graph Graph::reduce(std::vector<Layer> layers, std::vector<std::uint32_t> ends)
{
    std::vector<std::uint32_t> merged = std::move(ends);
    std::vector<Edge> edges;
    for (Layer& layer : std::views::reverse(layers)) {
        ListSet<Edge> distinct(layer.nodes.size());
        std::vector<std::uint32_t> numbers(layer.nodes.size());
        for (std::uint32_t node = 0; node < numbers.size(); ++node) {
            edges.clear();
            for (const Edge& edge : layer.nodes[node]) {
                if (merged[edge.target] != noNode)
                    edges.push_back({edge.value, merged[edge.target]});
            }
            numbers[node] = edges.empty() ? noNode : distinct.add(edges);
        }
        layer.nodes = distinct.take();
        merged = std::move(numbers);
    }
    return merged.empty() || merged[0] == noNode ? Graph() : count(std::move(layers));
}

Graph Graph::count(std::vector<Layer> layers)
{
    std::vector<Count> rows{1};
    for (Layer& layer : std::views::reverse(layers)) {
        layer.rows = std::move(rows);
        rows.assign(layer.nodes.size(), 0);
        for (std::size_t node = 0; node < rows.size(); ++node) {
            for (const Edge& edge : layer.nodes[node])
                rows[node] += layer.rows[edge.target];
        }
    }
    Graph graph;
    graph.m_layers = std::move(layers);
    graph.m_rows = rows[0];
    return graph;
}

Graph Graph::free(std::size_t dimension, std::size_t values)
{
    std::vector<Layer> layers(1, Layer{dimension});
    layers[0].nodes.items.reserve(values);
    for (std::uint32_t value = 0; value < values; ++value)
        layers[0].nodes.items.push_back({value, 0});
    layers[0].nodes.close();
    return count(std::move(layers));
}

DimensionSet Graph::dimensions() const
{
    DimensionSet dimensions;
    for (const Layer& layer : m_layers)
        dimensions.set(layer.dimension);
    return dimensions;
}

std::size_t Graph::firstDimension() const
{
    return std::ranges::min_element(m_layers, {}, &Layer::dimension)->dimension;
}

std::size_t Graph::edgeCount() const
{
    std::size_t edges = 0;
    for (const Layer& layer : m_layers)
        edges += layer.nodes.items.size();
    return edges;
}

std::size_t Graph::layerOf(std::size_t dimension) const
{
    return std::ranges::find(m_layers, dimension, &Layer::dimension) - m_layers.begin();
}

bool Graph::contains(const Config& config) const
{
    std::uint32_t node = 0;
    for (const Layer& layer : m_layers) {
        const Edge* edge = findEdge(layer.nodes[node], config[layer.dimension]);
        if (!edge)
            return false;
        node = edge->target;
    }
    return true;
}

void Graph::pick(Count number, Config& config) const
{
    std::uint32_t node = 0;
    for (const Layer& layer : m_layers) {
        const Edge* edge = edgeOfPath(layer.nodes[node], layer.rows, number);
        config[layer.dimension] = edge->value;
        node = edge->target;
    }
}

std::vector<std::vector<Count>> Graph::valueCounts(std::size_t firstLayer, std::size_t endLayer) const
{
    std::vector<std::vector<Count>> counts(endLayer - firstLayer);
    std::vector<Count> arriving{1};
    for (std::size_t i = 0; i < endLayer; ++i) {
        const Layer& layer = m_layers[i];
        if (i >= firstLayer)
            counts[i - firstLayer].resize(std::ranges::max(layer.nodes.items).value + 1);
        std::vector<Count> leaving(layer.rows.size());
        for (std::size_t node = 0; node < arriving.size(); ++node) {
            for (const Edge& edge : layer.nodes[node]) {
                leaving[edge.target] += arriving[node];
                if (i >= firstLayer)
                    counts[i - firstLayer][edge.value] += arriving[node] * layer.rows[edge.target];
            }
        }
        arriving = std::move(leaving);
    }
    return counts;
}

Graph Graph::restricted(std::size_t layer, std::span<const std::uint32_t> values) const
{
    return copy(layer, values, false);
}

Graph Graph::given(std::size_t layer, std::uint32_t value) const
{
    return copy(layer, std::span(&value, 1), true);
}

Graph Graph::copy(std::size_t layer, std::span<const std::uint32_t> values, bool dropsLayer) const
{
    std::vector<Layer> layers;
    std::vector<std::uint32_t> frontier{0};
    for (std::size_t i = 0; i < m_layers.size(); ++i) {
        const Lists<Edge>& nodes = m_layers[i].nodes;
        if (i == layer && dropsLayer) {
            for (std::uint32_t& node : frontier) {
                const Edge* edge = findEdge(nodes[node], values[0]);
                node = edge ? edge->target : noNode;
            }
            continue;
        }
        LayerCopier copier(m_layers[i]);
        for (const std::uint32_t node : frontier) {
            if (i == layer)
                copier.addThoseWith(nodes[node], values);
            else if (node != noNode)
                copier.addAll(nodes[node]);
            copier.closeNode();
        }
        layers.push_back(copier.takeLayer());
        frontier = copier.takeReached();
    }
    return reduce(std::move(layers), std::move(frontier));
}

} // namespace ks::index
