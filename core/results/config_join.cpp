#include "core/results/config_join.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ks {
namespace {

/// In lower case, the names that some run has in more than one case.
std::set<std::string> caseSensitiveNames(std::span<const SharedRun> runs)
{
    std::set<std::string> clashes;
    for (const SharedRun& run : runs) {
        std::set<std::string> names;
        for (const Dimension& dimension : run->spec->dimensions)
            if (!names.insert(lowerCase(dimension.name)).second)
                clashes.insert(lowerCase(dimension.name));
    }
    return clashes;
}

std::string listOf(const std::vector<Value>& values)
{
    constexpr std::size_t mostListed = 8;
    if (values.size() > mostListed)
        return fmt::format("{}, {} to {}", countOf(values.size(), "value"), toText(values.front()),
                           toText(values.back()));
    std::vector<std::string> texts(values.size());
    std::ranges::transform(values, texts.begin(), toText);
    return fmt::to_string(fmt::join(texts, ", "));
}

} // namespace

ConfigJoin::ConfigJoin(std::span<const SharedRun> runs)
{
    const std::set<std::string> caseSensitive = caseSensitiveNames(runs);
    for (std::size_t run = 0; run < runs.size(); ++run) {
        for (std::size_t index = 0; const Dimension& dimension : runs[run]->spec->dimensions) {
            const std::string folded = lowerCase(dimension.name);
            auto& [sides, positionOfText] = m_dimensions[caseSensitive.contains(folded) ? dimension.name : folded];
            sides.resize(runs.size());
            sides[run] = {.dimension = &dimension, .index = index++};
            for (const Value& value : dimension.values)
                sides[run].jointPositions.push_back(
                    positionOfText.try_emplace(toText(value), positionOfText.size()).first->second);
        }
    }
}

Config ConfigJoin::jointConfig(std::size_t run, const Config& config) const
{
    constexpr std::uint32_t absent = UINT32_MAX;
    Config joint;
    joint.reserve(m_dimensions.size());
    for (const auto& [name, dimension] : m_dimensions) {
        const Side& side = dimension.sides[run];
        if (dimension.positionOfText.size() > 1)
            joint.push_back(side.dimension ? side.jointPositions[config[side.index]] : absent);
    }
    return joint;
}

std::vector<SetupDifference> ConfigJoin::differences() const
{
    std::vector<SetupDifference> differences;
    for (const auto& [name, joint] : m_dimensions) {
        const std::size_t allValues = joint.positionOfText.size();
        if (std::ranges::all_of(joint.sides, [&](const Side& side) { return side.jointPositions.size() == allValues; }))
            continue;
        SetupDifference& difference = differences.emplace_back();
        for (const Side& side : joint.sides) {
            difference.values.push_back(side.dimension ? listOf(side.dimension->values) : "absent");
            if (side.dimension && difference.what.empty())
                difference.what = "Dimension " + side.dimension->name;
        }
    }
    return differences;
}

} // namespace ks
