#include "core/space/index/group.h"

#include <array>
#include <numeric>
#include <ranges>
#include <utility>

namespace ks::index {
namespace {

constexpr std::uint64_t firstSortLimit = 16384;

/// Puts a graph's layers in canonical order by listing its rows as 64-bit keys, sorting them and making a trie.
class RowSorter {
public:
    explicit RowSorter(const Graph& graph) : m_graph(graph), m_order(graph.layers().size()), m_fields(m_order.size())
    {
        std::iota(m_order.begin(), m_order.end(), 0);
        std::ranges::sort(m_order, {}, [&](std::size_t layer) { return graph.layers()[layer].dimension; });
        for (const std::size_t layer : std::views::reverse(m_order)) {
            // A key holds a value's rank among those in use, which takes few bits however wide the dimension is.
            Field& field = m_fields[layer];
            const std::vector<Edge>& edges = graph.layers()[layer].nodes.items;
            field.ranks.resize(std::ranges::max(edges).value + 1);
            for (const Edge& edge : edges)
                field.ranks[edge.value] = 1;
            for (std::uint32_t value = 0; value < field.ranks.size(); ++value) {
                if (std::exchange(field.ranks[value], field.values.size()))
                    field.values.push_back(value);
            }
            field.shift = m_bits;
            m_bits += std::bit_width(field.values.size() - 1);
        }
    }

    bool fitsKeys() const { return m_bits < 64; }

    Graph sorted()
    {
        m_keys.reserve(m_graph.rows().clamped());
        list(0, 0, 0);
        sortKeys();
        return trie();
    }

private:
    struct Field {
        std::vector<std::uint32_t> ranks;
        std::vector<std::uint32_t> values;
        std::size_t shift = 0;
    };

    void list(std::size_t layer, std::uint32_t node, std::uint64_t key)
    {
        const Field& field = m_fields[layer];
        for (const Edge& edge : m_graph.layers()[layer].nodes[node]) {
            const std::uint64_t longer = key | std::uint64_t{field.ranks[edge.value]} << field.shift;
            if (layer + 1 == m_fields.size())
                m_keys.push_back(longer);
            else
                list(layer + 1, edge.target, longer);
        }
    }

    void sortKeys()
    {
        std::vector<std::uint64_t> spare(m_keys.size());
        for (std::size_t shift = 0; shift < m_bits; shift += 8) {
            std::array<std::uint32_t, 256> places{};
            for (const std::uint64_t key : m_keys)
                ++places[key >> shift & 255];
            std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
            for (const std::uint64_t key : m_keys)
                spare[places[key >> shift & 255]++] = key;
            m_keys.swap(spare);
        }
    }

    /// From the last layer up. Each pass turns the keys into the distinct prefixes that the layer above needs.
    Graph trie()
    {
        std::vector<Layer> layers(m_order.size());
        for (std::size_t i = layers.size(); i-- > 0;) {
            const Field& field = m_fields[m_order[i]];
            const int width = std::bit_width(field.values.size() - 1);
            const std::uint32_t targetMask = i + 1 == layers.size() ? 0 : UINT32_MAX;
            layers[i].dimension = m_graph.layers()[m_order[i]].dimension;
            Lists<Edge>& nodes = layers[i].nodes;
            nodes.items.resize(m_keys.size());
            for (std::uint32_t k = 0; k < m_keys.size(); ++k) {
                const std::uint64_t prefix = m_keys[k] >> width;
                nodes.items[k] = {field.values[m_keys[k] - (prefix << width)], k & targetMask};
                if (k + 1 == m_keys.size() || m_keys[k + 1] >> width != prefix) {
                    m_keys[nodes.size()] = prefix;
                    nodes.starts.push_back(k + 1);
                }
            }
            m_keys.resize(nodes.size());
        }
        return Graph::count(std::move(layers));
    }

    const Graph& m_graph;
    std::vector<std::size_t> m_order;
    std::vector<Field> m_fields;
    std::size_t m_bits = 0;
    std::vector<std::uint64_t> m_keys;
};

Layer firstValues(const Graph& graph)
{
    Layer first{graph.firstDimension()};
    const std::size_t layer = graph.layerOf(first.dimension);
    first.rows = std::move(graph.valueCounts(layer, layer + 1)[0]);
    for (std::uint32_t value = 0; value < first.rows.size(); ++value) {
        if (first.rows[value] != 0)
            first.nodes.items.push_back({value, value});
    }
    first.nodes.close();
    return first;
}

} // namespace

std::shared_ptr<const Fork> Fork::of(std::shared_ptr<const Graph> graph, std::uint64_t sortLimit)
{
    if (std::ranges::is_sorted(graph->layers(), {}, &Layer::dimension))
        return std::make_shared<Fork>(Fork{std::move(graph)});
    if (graph->rows() <= sortLimit) {
        if (RowSorter sorter(*graph); sorter.fitsKeys())
            return std::make_shared<Fork>(Fork{std::make_shared<Graph>(sorter.sorted())});
    }
    return std::make_shared<Fork>(Fork{graph, firstValues(*graph)});
}

const std::shared_ptr<const Fork>& Group::fork() const
{
    std::call_once(m_forkMade, [this] { m_fork = Fork::of(m_graph, firstSortLimit); });
    return m_fork;
}

Groups freeGroups(const KernelSpec& spec)
{
    Groups groups;
    for (std::size_t i = 0; i < spec.dimensions.size(); ++i)
        groups.push_back(std::make_shared<Group>(Graph::free(i, spec.dimensions[i].values.size())));
    return groups;
}

std::vector<const Layer*> layersOf(const Groups& groups)
{
    std::vector<const Layer*> layers;
    for (const auto& group : groups) {
        for (const Layer& layer : group->graph().layers())
            layers.push_back(&layer);
    }
    return layers;
}

Count rowsOf(const Groups& groups)
{
    Count rows = 1;
    for (const auto& group : groups)
        rows *= group->graph().rows();
    return rows;
}

std::size_t groupOf(const Groups& groups, std::size_t dimension)
{
    return std::ranges::find_if(groups, [&](const auto& group) { return group->dimensions()[dimension]; }) -
           groups.begin();
}

} // namespace ks::index
