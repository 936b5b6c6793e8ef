#include "core/space/index/row_estimator.h"

namespace ks::index {
namespace {

constexpr std::uint64_t largestPool = 4096;
/// Enough to find a few survivors of a condition that passes one value in a pool.
constexpr std::size_t mostDraws = 4 * largestPool;
constexpr std::size_t survivorsWanted = 24;

} // namespace

RowEstimator::RowEstimator(const Groups& groups, Conditions& conditions, std::span<Condition* const> applied)
    : m_conditions(conditions), m_cells(maxDimensions)
{
    Config config(maxDimensions);
    for (const auto& group : groups) {
        const Graph& graph = group->graph();
        const std::uint64_t size = std::min(graph.rows().clamped(), largestPool);
        m_pools.push_back({group->dimensions(), graph.rows().toDouble(), size});
        const Count spacing = graph.rows() / size;
        for (std::uint64_t i = 0; i < size; ++i) {
            // The jitter keeps a regular spacing from meeting only even values.
            graph.pick(graph.rows() * i / size + Count(m_random()) % spacing, config);
            for (const Layer& layer : graph.layers()) {
                if (const std::vector<Cell>& cells = conditions.cellsOf(layer.dimension); !cells.empty())
                    m_cells[layer.dimension].push_back(cells[config[layer.dimension]]);
            }
        }
    }
    for (const Condition* condition : applied) {
        m_checks.push_back({conditions.dimensionsOf(condition->term),
                            BatchProgram(conditions.circuit(), std::span(&condition->term, 1))});
    }
}

const RowEstimator::Sample& RowEstimator::extend(const Sample& sample, std::size_t group)
{
    const DimensionSet dimensions = sample.dimensions | m_pools[group].dimensions;
    const auto [entry, isNew] = m_samples.try_emplace(dimensions);
    if (isNew) {
        std::vector<Check*> checks;
        for (Check& check : m_checks) {
            if (isSubset(check.dimensions, dimensions) && !isSubset(check.dimensions, sample.dimensions))
                checks.push_back(&check);
        }
        entry->second = {dimensions, sample.rows * m_pools[group].rows, &sample, group};
        drawRows(entry->second, checks);
    }
    return entry->second;
}

void RowEstimator::drawRows(Sample& sample, std::span<Check* const> checks)
{
    const std::uint64_t poolSize = m_pools[sample.group].size;
    std::vector<Draw> survivors;
    std::vector<Draw> draws;
    std::size_t drawn = 0;
    while (survivors.size() < survivorsWanted && drawn < std::min(mostDraws, 2 * sampleSize * poolSize)) {
        draws.resize(drawn == 0 ? sampleSize : BatchProgram::batchSize);
        for (std::size_t i = 0; i < draws.size(); ++i)
            draws[i] = {static_cast<std::uint16_t>(i % sampleSize),
                        static_cast<std::uint16_t>(m_random() * poolSize >> 31)};
        if (drawn == 0) // These stand in if none survives.
            std::ranges::copy(draws, sample.draws.begin());
        drawn += draws.size();
        for (Check* check : checks)
            applyCheck(*check, sample, draws);
        survivors.insert(survivors.end(), draws.begin(), draws.end());
    }
    m_work += static_cast<double>(2 * drawn + m_checks.size());
    const double rate = std::max(0.5, static_cast<double>(survivors.size())) / static_cast<double>(drawn);
    sample.rows = std::clamp(sample.rows * rate, 1.0, 1e250);
    for (std::size_t i = 0; i < sampleSize && !survivors.empty(); ++i)
        sample.draws[i] = survivors[i % survivors.size()];
}

void RowEstimator::applyCheck(Check& check, const Sample& sample, std::vector<Draw>& draws)
{
    Circuit& circuit = m_conditions.circuit();
    for (std::size_t i = 0; i < check.program.inputs().size(); ++i) {
        const std::size_t dimension = circuit[check.program.inputs()[i]].cell;
        std::ranges::transform(draws, check.program.input(i), [&](Draw draw) {
            for (const Sample* at = &sample; !m_pools[at->group].dimensions[dimension]; at = at->earlier)
                draw = at->earlier->draws[draw.earlier];
            return m_cells[dimension][draw.row];
        });
    }
    const std::size_t numbered = circuit.numbered();
    check.program.run(draws.size());
    std::size_t kept = 0;
    for (std::size_t i = 0; i < draws.size(); ++i) {
        draws[kept] = draws[i];
        kept += m_conditions.keeps(check.program.output(0)[i]);
    }
    draws.resize(kept);
    circuit.forgetAfter(numbered);
}

} // namespace ks::index
