#include "core/tile/kernel_plan.h"

#include "core/tile/spec_plan.h"
#include "core/tile/trace_map.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

bool fitsNarrowIndices(const TileLaunch& launch)
{
    // An empty problem still decodes as if it had a block along each axis, and a dynamic one may grow.
    return launch.tileCount > 0 && std::ranges::none_of(launch.plan.axes, &PlanAxis::dynamic) &&
           std::max(launch.planes, launch.neededPlanes) <= INT32_MAX && launch.plan.width <= INT32_MAX;
}

std::string cubesText(const TilingSpec& tiling)
{
    const auto text = [](const std::optional<Expression>& expression, std::string_view ifAbsent = "1") {
        return fmt::format("({})", expression ? expression->tomlText() : ifAbsent);
    };
    std::string tiles = "1";
    std::string blocks = "1";
    std::string blockPlanes = "1";
    for (const TilingAxisSpec& axis : tiling.axes) {
        const std::string along = fmt::format("ceil_div({}, {})", text(axis.extent), text(axis.tile));
        tiles += " * " + along;
        blocks += fmt::format(" * ceil_div({}, {})", along, text(axis.block));
        blockPlanes += " * " + text(axis.block);
    }
    std::string planes = fmt::format("{} * {}", blocks, blockPlanes);
    std::string perCube = "1";
    if (tiling.scope == TileScope::Plane) {
        perCube = text(tiling.planesPerCube, blockPlanes);
    } else if (tiling.scope == TileScope::Unit) {
        planes = tiles;
        perCube = fmt::format("{} * {}", text(tiling.planesPerCube), text(tiling.planeWidth, "32"));
    }
    std::string cubes = fmt::format("ceil_div({}, {})", planes, perCube);
    if (tiling.axes.front().index) {
        const std::string enough = fmt::format("ceil_div({}, {} * {})", tiles, perCube, text(tiling.steps));
        cubes = fmt::format("{} if {} == 'custom' else {}", text(tiling.cubes, enough), text(tiling.order), cubes);
    }
    return fmt::format("max(1, {})", cubes);
}

} // namespace

std::vector<NamedValue> planMacros(const TileLaunch& launch, Tracing tracing)
{
    std::vector<NamedValue> macros;
    const auto define = [&macros](std::string name, auto value) {
        macros.push_back({std::move(name), static_cast<std::int64_t>(value)});
    };
    const TilePlan& plan = launch.plan;
    define("KS_RANK", launch.rank());
    define("KS_SCOPE", plan.scope);
    define("KS_PLANE_WIDTH", plan.planeWidth);
    if (!plan.own) {
        define("KS_ORDER", plan.order);
        define("KS_WIDTH", plan.width);
        for (std::size_t axis = 0; axis < launch.rank(); ++axis) {
            define(fmt::format("KS_TILES_{}", axis), launch.tiles[axis]);
            define(fmt::format("KS_BLOCK_{}", axis), plan.axes[axis].block);
        }
        if (fitsNarrowIndices(launch))
            define("KS_NARROW_INDICES", 1);
    }
    if (tracing == Tracing::On)
        define("KS_TRACE_CAPACITY", traceCapacity(launch));
    return macros;
}

KernelPlan kernelPlan(const KernelSpec& spec, const Config& config, Tracing tracing)
{
    const TileLaunch launch(planOf(borrowed(spec), config));
    return {launch.grid, planMacros(launch, tracing), tracing == Tracing::On ? traceBytes(launch) : idleTraceBytes};
}

std::array<Expression, 3> gridOf(const KernelSpec& spec)
{
    const Expression one = Expression::literal(std::int64_t{1});
    if (!spec.tiling || statesGrid(spec)) {
        const AxisExpressions& stated = spec.bench.launch.grid;
        return {stated[0].value_or(one), stated[1].value_or(one), stated[2].value_or(one)};
    }
    const TilingSpec& tiling = *spec.tiling;
    const std::string cubes = cubesText(tiling);
    const std::string limit = tiling.gridLimit ? tiling.gridLimit->tomlText() : std::to_string(portableGridLimit);
    const std::string rows = fmt::format("spill_rows({}, {})", cubes, limit);
    const std::string width = fmt::format("{0} / {1} if {0} % {1} == 0 else min({0}, {2})", cubes, rows, limit);
    const auto parsed = [&](const std::string& text) { return Expression::parse(text, Dialect::Toml, tiling.where); };
    return {parsed(width), parsed(rows), one};
}

} // namespace ks
