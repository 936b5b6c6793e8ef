#include "core/mapping/cyclic_tiling.h"

#include <fmt/format.h>

namespace ks {

TilingSpec cyclicTiling(const SizeList& extents, const SourceLocation& where)
{
    constexpr std::string_view gridAxes = "xyz";
    const auto parse = [&where](const std::string& text) { return Expression::parse(text, Dialect::Toml, where); };

    TilingSpec tiling{.order = Expression::literal("custom", where), .scope = TileScope::Cube, .where = where};
    std::vector<std::string> guards;
    std::string innerSteps = "1"; // The last axis runs fastest, so the axes are built from there.
    for (std::size_t axis = extents.size(); axis-- > 0;) {
        const std::string tile = fmt::format("tile_{0} if tile_{0} > 0 else {1}", axis, extents[axis]);
        std::string steps = fmt::format("ceil_div({}, {})", extents[axis], tile);
        if (axis < gridAxes.size())
            steps = fmt::format("ceil_div({}, grid_{})", steps, gridAxes[axis]);
        std::string index = fmt::format("step / ({}) % {}", innerSteps, steps);
        if (axis < gridAxes.size())
            index = fmt::format("cube_{0} + grid_{0} * ({1})", gridAxes[axis], index);

        tiling.axes.insert(tiling.axes.begin(), {.name = fmt::format("d{}", axis),
                                                 .extent = parse(std::to_string(extents[axis])),
                                                 .tile = parse(tile),
                                                 .index = parse(index)});
        guards.push_back(fmt::format("index_d{0} < tiles_d{0}", axis));
        innerSteps = innerSteps == "1" ? steps : fmt::format("{} * {}", steps, innerSteps);
    }
    for (std::size_t spare = extents.size(); spare < gridAxes.size(); ++spare)
        guards.push_back(fmt::format("cube_{} == 0", gridAxes[spare]));

    tiling.steps = parse(innerSteps);
    tiling.guard = parse(fmt::to_string(fmt::join(guards, " and ")));
    return tiling;
}

} // namespace ks
