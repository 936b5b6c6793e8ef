#include "core/mapping/mapping_check.h"

#include "core/mapping/mapping_space.h"
#include "core/tile/spec_plan.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {

bool MappingCheck::holds() const
{
    return std::ranges::none_of(rules, [](const RuleVerdict& verdict) { return verdict.failure.has_value(); });
}

std::string MappingCheck::summary() const
{
    const char* verdict = rules.empty() ? "No rule applies" : holds() ? "Every rule holds" : "Cannot launch";
    std::string text = fmt::format("{}: {}", verdict, target);
    for (const auto& [rule, condition, failure] : rules) {
        if (failure)
            text += fmt::format("\n  {}: {}", rule, *failure);
    }
    for (const std::string& note : notes)
        text += "\n  " + note;
    return text;
}

MappingCheck checkMapping(const MappingFile& mapping, const Target& target)
{
    const KernelSpec spec = pinnedSpec(mapping, defaultExtents(mapping.options));
    const Config only(spec.dimensions.size());
    MappingCheck check{target.title, judgeRules(spec, targetConstraints(spec, target), only)};
    for (const RuleVerdict& verdict : judgeRules(spec, spec.constraints, only)) {
        if (verdict.failure)
            check.notes.push_back("outside the tuning ranges: " + *verdict.failure);
    }
    return check;
}

TilePlan planOfMapping(const MappingFile& mapping, const SizeList& extents)
{
    if (std::ranges::count(mapping.options.grid.values(), 0) + std::ranges::count(mapping.options.block.values(), 0) >
        0)
        throw Error("a block or a grid with a size of 0 takes no tiles");
    const auto spec = std::make_shared<const KernelSpec>(pinnedSpec(mapping, extents));
    return planOf(spec, Config(spec->dimensions.size()));
}

std::vector<AxisShare> sharesOf(const TilePlan& plan)
{
    const Grid& grid = plan.grid.value();
    std::vector<AxisShare> shares;
    for (std::size_t index = 0; index < std::max(plan.axes.size(), grid.size()); ++index) {
        const PlanAxis axis = index < plan.axes.size() ? plan.axes[index] : PlanAxis{.name = "none"};
        const std::uint64_t tiles = divideRoundingUp(axis.extent, axis.tile);
        const std::uint64_t cubes = index < grid.size() ? grid[index] : 1;
        if (index < plan.axes.size() || cubes > 1)
            shares.push_back({axis, tiles, cubes, divideRoundingUp(tiles, cubes), cubes - std::min(cubes, tiles)});
    }
    return shares;
}

} // namespace ks
