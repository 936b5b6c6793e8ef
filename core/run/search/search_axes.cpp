#include "core/run/search/search_axes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ks {
namespace {

bool isPowerOfTwo(double number)
{
    int exponent = 0;
    return std::frexp(number, &exponent) == 0.5;
}

} // namespace

SearchAxes::SearchAxes(const RowSource& rows)
{
    const ValueCounts counts = rows.valueCounts();
    for (std::size_t dimension = 0; dimension < counts.size(); ++dimension) {
        const std::vector<Value>& values = rows.spec()->dimensions[dimension].values;
        Axis axis{dimension};
        for (std::uint32_t position = 0; position < values.size(); ++position) {
            if (counts[dimension][position] > 0)
                axis.positions.push_back(position);
        }
        if (axis.positions.size() < 2)
            continue;
        std::ranges::stable_sort(axis.positions,
                                 [&](auto a, auto b) { return compareValues(values[a], values[b]) < 0; });
        addFeatures(axis, values);
        m_axes.push_back(std::move(axis));
    }
}

void SearchAxes::addFeatures(const Axis& axis, const std::vector<Value>& values)
{
    const std::size_t count = axis.positions.size();
    const auto add = [&](Aspect aspect, const auto& ofRank) {
        Feature& feature = m_features.emplace_back(axis.dimension, aspect, std::vector<float>(values.size()));
        for (std::size_t rank = 0; rank < count; ++rank)
            feature.byPosition[axis.positions[rank]] = static_cast<float>(ofRank(rank));
    };
    add(Aspect::Identity, std::identity());

    std::vector<double> numbers;
    numbers.reserve(count);
    for (const std::uint32_t position : axis.positions)
        numbers.push_back(toNumber(values[position]).value_or(NAN));
    if (count == 2 || !std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
        return;

    // Sizes act by their ratios, yet a list's author spaced it for a reason: take the mean of both scales.
    const double logRange = numbers.front() > 0 ? std::log(numbers.back()) - std::log(numbers.front()) : 0;
    add(Aspect::Size, [&](std::size_t rank) {
        const double byRank = static_cast<double>(rank) / static_cast<double>(count - 1);
        return logRange > 0 ? std::midpoint(byRank, (std::log(numbers[rank]) - std::log(numbers.front())) / logRange)
                            : byRank;
    });
    const auto powers = std::ranges::count_if(numbers, isPowerOfTwo);
    if (logRange > 0 && powers > 0 && powers < std::ssize(numbers))
        add(Aspect::Oddness, [&](std::size_t rank) { return !isPowerOfTwo(numbers[rank]); });
}

std::vector<float> SearchAxes::priorWeights() const
{
    // Weights this small make a smooth model, which few results can pin down. More dimensions each matter less.
    constexpr std::array byAspect{0.04F, 0.16F, 0.16F};
    std::vector<float> weights;
    weights.reserve(m_features.size());
    for (const Feature& feature : m_features)
        weights.push_back(byAspect[static_cast<std::size_t>(feature.aspect)] /
                          std::sqrt(static_cast<float>(m_axes.size())));
    return weights;
}

Point SearchAxes::pointOf(const Config& config) const
{
    Point point;
    point.reserve(m_features.size());
    for (const Feature& feature : m_features)
        point.push_back(feature.byPosition[config[feature.dimension]]);
    return point;
}

int SearchAxes::oddness(const Config& config) const
{
    return static_cast<int>(std::ranges::count_if(m_features, [&config](const Feature& feature) {
        return feature.aspect == Aspect::Oddness && feature.byPosition[config[feature.dimension]] != 0;
    }));
}

} // namespace ks
