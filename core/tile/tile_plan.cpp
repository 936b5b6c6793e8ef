#include "core/tile/tile_plan.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {

std::string_view nameOf(BlockOrder order)
{
    return blockOrderNames.at(static_cast<std::size_t>(order));
}

BlockOrder parseBlockOrder(std::string_view name, const SourceLocation& where)
{
    const std::vector<std::string> names(blockOrderNames.begin(), blockOrderNames.end());
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        throw Error(unknownNameMessage("order", name, names), where);
    return static_cast<BlockOrder>(found - names.begin());
}

std::string_view nameOf(TileScope scope)
{
    return tileScopeNames.at(static_cast<std::size_t>(scope));
}

std::string tilingToml(const TilePlan& plan)
{
    if (plan.own)
        throw Error("an own mapping has formulas, not a preset to copy", plan.where);
    std::vector<std::string> axes;
    axes.reserve(plan.axes.size());
    for (const PlanAxis& axis : plan.axes) {
        axes.push_back(fmt::format("{{ name = \"{}\", extent = {}, tile = {}, block = {}{} }}", axis.name, axis.extent,
                                   axis.tile, axis.block, axis.dynamic ? ", dynamic = true" : ""));
    }
    std::string text =
        fmt::format("[tiling]\naxes = [{}]\norder = \"{}\"\n", fmt::join(axes, ",\n        "), nameOf(plan.order));
    const TilePlan defaults;
    if (plan.order != BlockOrder::RowMajor)
        text += fmt::format("width = {}\n", plan.width);
    if (plan.scope != defaults.scope)
        text += fmt::format("scope = \"{}\"\n", nameOf(plan.scope));
    if (plan.planesPerCube)
        text += fmt::format("planes_per_cube = {}\n", *plan.planesPerCube);
    if (plan.planeWidth != defaults.planeWidth)
        text += fmt::format("plane_width = {}\n", plan.planeWidth);
    if (plan.gridLimit != defaults.gridLimit)
        text += fmt::format("grid_limit = {}\n", plan.gridLimit);
    return text;
}

} // namespace ks
