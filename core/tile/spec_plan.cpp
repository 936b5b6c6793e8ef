#include "core/tile/spec_plan.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

/// Evaluates a plan's sizes, none of which can be negative.
class Sizes {
public:
    Sizes(const KernelSpec& spec, const Config& config) : m_evaluator(spec, config) {}

    std::optional<std::uint64_t> of(const std::optional<Expression>& expression) const
    {
        if (!expression)
            return std::nullopt;
        const std::int64_t value = m_evaluator.integer(*expression);
        if (value < 0)
            throw Error(fmt::format("'{}' is {}; a size cannot be negative", expression->text(), value),
                        expression->where());
        return value;
    }

    std::string textOf(const Expression& expression) const { return toText(m_evaluator.value(expression)); }

private:
    ConfigEvaluator m_evaluator;
};

TilePlan tiledPlan(const std::shared_ptr<const KernelSpec>& spec, const Config& config, const Sizes& sizes)
{
    const TilingSpec& tiling = *spec->tiling;
    TilePlan plan{.scope = tiling.scope, .planesPerCube = sizes.of(tiling.planesPerCube), .where = tiling.where};
    plan.width = sizes.of(tiling.width).value_or(plan.width);
    plan.planeWidth = sizes.of(tiling.planeWidth).value_or(plan.planeWidth);
    plan.gridLimit = sizes.of(tiling.gridLimit).value_or(plan.gridLimit);
    for (const TilingAxisSpec& axis : tiling.axes) {
        plan.axes.push_back({axis.name, *sizes.of(axis.extent), sizes.of(axis.tile).value_or(1),
                             sizes.of(axis.block).value_or(1), axis.dynamic});
    }
    if (const std::string order = sizes.textOf(tiling.order); order == "custom") {
        plan.own = ownFormulasOf(spec, config);
        plan.own->steps = sizes.of(tiling.steps).value_or(1);
        plan.own->cubes = sizes.of(tiling.cubes);
    } else {
        plan.order = parseBlockOrder(order, tiling.order.where());
        if (plan.order != BlockOrder::RowMajor && !tiling.width)
            throw Error(fmt::format("the order {} needs a width, in blocks", order), tiling.order.where());
    }
    return plan;
}

TilePlan planOfGrid(const LaunchSpec& launch, const Grid& grid)
{
    TilePlan plan{.scope = TileScope::Cube, .isBareGrid = true, .where = launch.where};
    const std::size_t rank = launch.grid[2] ? 3 : launch.grid[1] ? 2 : 1;
    for (std::size_t axis = 0; axis < rank; ++axis)
        plan.axes.push_back({.name = std::string(1, "xyz"[axis]), .extent = grid[axis]});
    return plan;
}

void addNamesBehind(const KernelSpec& spec, const std::optional<Expression>& expression, std::set<std::string>& names)
{
    if (!expression)
        return;
    for (const std::string& name : expression->names()) {
        const auto derived = std::ranges::find(spec.derived, name, &NamedExpression::name);
        if (names.insert(name).second && derived != spec.derived.end())
            addNamesBehind(spec, derived->expression, names);
    }
}

} // namespace

TilePlan planOf(const std::shared_ptr<const KernelSpec>& spec, const Config& config)
{
    const Sizes sizes(*spec, config);
    const LaunchSpec& launch = spec->bench.launch;
    Grid grid{};
    std::ranges::transform(launch.grid, grid.begin(), [&](const auto& axis) { return sizes.of(axis).value_or(1); });

    TilePlan plan = spec->tiling ? tiledPlan(spec, config, sizes) : planOfGrid(launch, grid);
    if (!spec->tiling || statesGrid(*spec))
        plan.grid = grid;
    if (!spec->tiling || statesBlock(*spec)) {
        Count units = 1;
        for (const Expression& axis : blockOf(*spec))
            units *= *sizes.of(axis);
        plan.cubeUnits = units.clamped();
    }
    return plan;
}

OwnMapping ownFormulasOf(const std::shared_ptr<const KernelSpec>& spec, const Config& config)
{
    const TilingSpec& tiling = *spec->tiling;
    OwnMapping own{.guard = tiling.guard, .spec = spec, .config = config};
    for (const TilingAxisSpec& axis : tiling.axes) {
        if (!axis.index)
            throw Error(fmt::format("the order is custom, so the axis '{}' needs an index", axis.name), tiling.where);
        own.indices.push_back(*axis.index);
    }
    return own;
}

bool statesGrid(const KernelSpec& spec)
{
    return std::ranges::any_of(spec.bench.launch.grid, [](const auto& axis) { return axis.has_value(); });
}

std::set<std::string> namesBehind(const KernelSpec& spec, const Expression& expression)
{
    std::set<std::string> names;
    addNamesBehind(spec, expression, names);
    return names;
}

std::vector<std::size_t> planDimensions(const KernelSpec& spec)
{
    std::set<std::string> names;
    const auto add = [&](const auto&... expressions) { (addNamesBehind(spec, expressions, names), ...); };
    std::apply(add, spec.bench.launch.grid);
    std::apply(add, blockOf(spec));
    if (const auto& tiling = spec.tiling) {
        add(tiling->order, tiling->width, tiling->planesPerCube, tiling->planeWidth, tiling->gridLimit, tiling->cubes,
            tiling->steps, tiling->guard);
        for (const TilingAxisSpec& axis : tiling->axes)
            add(axis.extent, axis.tile, axis.block, axis.index);
    }
    std::vector<std::size_t> dimensions;
    for (const std::string& name : names) {
        if (const auto index = spec.dimensionIndex(name))
            dimensions.push_back(*index);
    }
    return dimensions;
}

} // namespace ks
