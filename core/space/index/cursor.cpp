#include "core/space/index/cursor.h"

namespace ks::index {
namespace {

/// Sorting rows ahead pays off in a long walk and is wasted on one page, so the amount grows with the walk.
std::uint64_t sortLimitAfter(std::uint64_t steps)
{
    return std::clamp<std::uint64_t>(4 * steps, 256, 65536);
}

const Layer& firstLayerOf(const Fork& fork)
{
    return fork.first ? *fork.first : fork.graph->layers()[0];
}

} // namespace

Cursor::Cursor(const Groups& groups, std::size_t dimensionCount)
    : m_frames(dimensionCount), m_config(dimensionCount), m_rows(rowsOf(groups))
{
    std::vector<std::size_t> dimensions;
    for (const auto& group : groups) {
        dimensions.clear();
        for (const Layer& layer : group->graph().layers())
            dimensions.push_back(layer.dimension);
        std::ranges::sort(dimensions);
        Frame& root = m_frames[dimensions[0]];
        root.fork = group->fork().get();
        root.layer = &firstLayerOf(*root.fork);
        root.edges = root.layer->nodes[0];
        for (std::size_t i = 1; i < dimensions.size(); ++i)
            m_frames[dimensions[i]].parent = &m_frames[dimensions[i - 1]];
    }
}

void Cursor::open(Frame& frame)
{
    const Frame* parent = frame.parent;
    if (!parent || parent->changedAt <= frame.openedAt)
        return;
    if (parent->fork->first) {
        const Graph& graph = *parent->fork->graph;
        Graph rest = graph.given(graph.layerOf(parent->layer->dimension), parent->chosen->value);
        frame.ownFork = Fork::of(std::make_shared<Graph>(std::move(rest)), sortLimitAfter(m_step));
        frame.fork = frame.ownFork.get();
        frame.layer = &firstLayerOf(*frame.fork);
        frame.edges = frame.layer->nodes[0];
    } else {
        frame.fork = parent->fork;
        frame.layer = parent->layer + 1;
        frame.edges = frame.layer->nodes[parent->chosen->target];
    }
    frame.chosen = nullptr;
    frame.openedAt = m_step;
}

void Cursor::choose(std::size_t dimension, const Edge* edge)
{
    Frame& frame = m_frames[dimension];
    if (frame.chosen == edge)
        return;
    frame.chosen = edge;
    frame.changedAt = m_step;
    m_config[dimension] = edge->value;
}

const Count& Cursor::rowsBelow(const Frame& frame)
{
    return frame.parent ? frame.parent->layer->rows[frame.parent->chosen->target] : frame.fork->graph->rows();
}

void Cursor::seekRow(Count row)
{
    ++m_step;
    Count left = m_rows;
    for (std::size_t i = 0; i < m_frames.size(); ++i) {
        Frame& frame = m_frames[i];
        open(frame);
        const Count others = left / rowsBelow(frame);
        Count inGroup = row / others;
        choose(i, edgeOfPath(frame.edges, frame.layer->rows, inGroup));
        row = inGroup * others + row % others;
        left = others * frame.layer->rows[frame.chosen->target];
    }
}

Count Cursor::seekConfig(const Config& config)
{
    ++m_step;
    Count row;
    Count left = m_rows;
    for (std::size_t i = 0; i < m_frames.size(); ++i) {
        Frame& frame = m_frames[i];
        open(frame);
        choose(i, findEdge(frame.edges, config[i]));
        Count before;
        for (const Edge* edge = frame.edges.data(); edge != frame.chosen; ++edge)
            before += frame.layer->rows[edge->target];
        const Count others = left / rowsBelow(frame);
        row += before * others;
        left = others * frame.layer->rows[frame.chosen->target];
    }
    return row;
}

bool Cursor::advance()
{
    std::size_t next = m_frames.size();
    while (next > 0 && m_frames[next - 1].chosen == &m_frames[next - 1].edges.back())
        --next;
    if (next == 0)
        return false;
    ++m_step;
    choose(next - 1, m_frames[next - 1].chosen + 1);
    for (; next < m_frames.size(); ++next) {
        open(m_frames[next]);
        choose(next, m_frames[next].edges.data());
    }
    return true;
}

} // namespace ks::index
