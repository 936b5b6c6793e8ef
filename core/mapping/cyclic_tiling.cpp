#include "core/mapping/cyclic_tiling.h"

#include <fmt/format.h>

namespace ks {
namespace {

constexpr std::string_view gridAxes = "xyz";

/// How many of an axis's tiles fall to one cube.
std::string stepsAlong(std::size_t axis, const std::string& tiles)
{
    return axis < gridAxes.size() ? fmt::format("ceil_div({}, grid_{})", tiles, gridAxes[axis]) : tiles;
}

/// A cube's steps count through its tiles with the last axis fastest.
std::string indexAlong(std::size_t axis, std::size_t rank)
{
    std::string turn = "step";
    for (std::size_t inner = rank - 1; inner > axis; --inner)
        turn += " / " + stepsAlong(inner, fmt::format("tiles_d{}", inner));
    if (axis > 0)
        turn += " % " + stepsAlong(axis, fmt::format("tiles_d{}", axis));
    return axis < gridAxes.size() ? fmt::format("cube_{0} + {1} * grid_{0}", gridAxes[axis], turn) : turn;
}

} // namespace

TilingSpec cyclicTiling(const SizeList& extents, const SourceLocation& where)
{
    const auto parse = [&where](const std::string& text) { return Expression::parse(text, Dialect::Toml, where); };

    TilingSpec tiling{.order = Expression::literal("custom", where), .scope = TileScope::Cube, .where = where};
    std::vector<std::string> steps;
    std::vector<std::string> guards;
    for (std::size_t axis = 0; axis < extents.size(); ++axis) {
        const std::string tile = fmt::format("tile_{0} if tile_{0} > 0 else {1}", axis, extents[axis]);
        tiling.axes.push_back({.name = fmt::format("d{}", axis),
                               .extent = parse(std::to_string(extents[axis])),
                               .tile = parse(tile),
                               .index = parse(indexAlong(axis, extents.size()))});
        steps.push_back(stepsAlong(axis, fmt::format("ceil_div({}, {})", extents[axis], tile)));
        guards.push_back(fmt::format("index_d{0} < tiles_d{0}", axis));
    }
    for (std::size_t spare = extents.size(); spare < gridAxes.size(); ++spare)
        guards.push_back(fmt::format("cube_{} == 0", gridAxes[spare]));

    tiling.steps = parse(fmt::to_string(fmt::join(steps, " * ")));
    tiling.guard = parse(fmt::to_string(fmt::join(guards, " and ")));
    return tiling;
}

} // namespace ks
