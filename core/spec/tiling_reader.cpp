#include "core/spec/tiling_reader.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

template <typename Axis>
std::string readAxisName(const TomlNode& axis, const std::vector<Axis>& earlier)
{
    std::string name = axis.require("name").string();
    if (!isIdentifier(name))
        axis.fail(fmt::format("the axis name '{}' is not an identifier", name));
    if (std::ranges::count(earlier, name, &Axis::name) > 0)
        axis.fail(fmt::format("the axis '{}' is named twice", name));
    return name;
}

/// An order's own name stands for itself; anything else is an expression, such as a string dimension.
Expression readOrder(const TomlNode& tiling)
{
    const std::vector<std::string> orders{"row-major", "swizzle-row", "swizzle-col", "custom"};
    const auto order = tiling.find("order");
    if (!order)
        return Expression::literal(orders.front(), tiling.where());
    const std::string text = order->string();
    if (std::ranges::count(orders, text) > 0)
        return Expression::literal(text, order->where());
    if (text.find('-') != std::string::npos && text.find_first_of("'\"") == std::string::npos)
        order->fail(unknownNameMessage("order", text, orders));
    return order->expression();
}

} // namespace

TilingSpec readTiling(const TomlNode& table)
{
    table.allowKeys(
        {"axes", "order", "scope", "width", "planes_per_cube", "plane_width", "grid_limit", "cubes", "steps", "guard"});
    TilingSpec tiling{.order = readOrder(table),
                      .width = table.expressionAt("width"),
                      .planesPerCube = table.expressionAt("planes_per_cube"),
                      .planeWidth = table.expressionAt("plane_width"),
                      .gridLimit = table.expressionAt("grid_limit"),
                      .cubes = table.expressionAt("cubes"),
                      .steps = table.expressionAt("steps"),
                      .guard = table.expressionAt("guard"),
                      .where = table.where()};
    if (const auto scope = table.find("scope"))
        tiling.scope = static_cast<TileScope>(scope->choice({"plane", "unit", "cube"}));

    for (const TomlNode& axis : table.require("axes").items()) {
        axis.allowKeys({"name", "extent", "tile", "block", "index", "dynamic"});
        const auto dynamic = axis.find("dynamic");
        tiling.axes.push_back({.name = readAxisName(axis, tiling.axes),
                               .extent = axis.require("extent").expression(),
                               .tile = axis.expressionAt("tile"),
                               .block = axis.expressionAt("block"),
                               .index = axis.expressionAt("index"),
                               .dynamic = dynamic && dynamic->boolean()});
    }
    if (tiling.axes.empty())
        table.fail("a tiling needs at least one axis");
    return tiling;
}

LoadSpec readLoad(const TomlNode& table)
{
    table.allowKeys({"name", "axes", "output"});
    const auto output = table.find("output");
    LoadSpec load{
        .name = table.require("name").string(), .isOutput = output && output->boolean(), .where = table.where()};
    for (const TomlNode& axis : table.require("axes").items()) {
        const TomlNode extent = axis.allowKeys({"name", "extent"}).require("extent");
        const bool isDynamic = extent.isString() && extent.string() == "?";
        load.axes.push_back({readAxisName(axis, load.axes), isDynamic ? std::nullopt : axis.expressionAt("extent")});
    }
    return load;
}

} // namespace ks
