#include "core/tile/tile_columns.h"

#include "core/tile/own_map.h"
#include "core/tile/spec_plan.h"
#include "core/tile/tile_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace ks {
namespace {

/// Remembers a value for each plan, which many configs share. A config whose plan is an error has none.
template <typename T>
class PerPlan {
public:
    PerPlan(std::shared_ptr<const KernelSpec> spec, T (*compute)(const TilePlan&))
        : m_spec(std::move(spec)), m_dimensions(planDimensions(*m_spec)), m_compute(compute)
    {}

    std::optional<T> of(const Config& config)
    {
        Config key;
        for (const std::size_t dimension : m_dimensions)
            key.push_back(config[dimension]);
        std::unique_lock lock(m_mutex);
        if (const auto known = m_values.find(key); known != m_values.end())
            return known->second;
        lock.unlock();
        const std::optional<T> value = attempt(config);
        lock.lock();
        if (m_values.size() >= maxRemembered)
            m_values.clear();
        m_values.emplace(std::move(key), value);
        return value;
    }

private:
    static constexpr std::size_t maxRemembered = 1 << 16;

    std::optional<T> attempt(const Config& config) const
    {
        try {
            return m_compute(planOf(m_spec, config));
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    std::shared_ptr<const KernelSpec> m_spec;
    std::vector<std::size_t> m_dimensions;
    T (*m_compute)(const TilePlan&);
    std::mutex m_mutex;
    std::map<Config, std::optional<T>> m_values;
};

struct Coverage {
    double maskedShare = 0;
    std::string verdict;
};

Coverage coverageOf(const TilePlan& plan)
{
    const auto map = mapOf(plan, MapDetail::VerdictOnly);
    return {maskedShare(*map), verdictWord(map->verdict())};
}

std::vector<Column> gridColumns(const std::shared_ptr<const KernelSpec>& spec)
{
    const auto grids =
        std::make_shared<PerPlan<Grid>>(spec, [](const TilePlan& plan) { return TileLaunch(plan).grid; });
    const auto cubes = [grids](const Config& config) -> std::optional<Value> {
        const auto grid = grids->of(config);
        return grid ? std::optional(static_cast<std::int64_t>((*grid)[0] * (*grid)[1] * (*grid)[2])) : std::nullopt;
    };
    const auto shape = [grids](const Config& config) -> std::optional<Value> {
        const auto grid = grids->of(config);
        return grid ? std::optional(fmt::format("{}x{}x{}", (*grid)[0], (*grid)[1], (*grid)[2])) : std::nullopt;
    };
    return {{.name = "cubes", .help = "Cubes (thread blocks) in the launch", .value = cubes},
            {.name = "grid", .help = "The launch grid, such as '37984x2x1'", .value = shape, .isText = true}};
}

bool hasFormulas(const TilingSpec& tiling)
{
    return std::ranges::any_of(tiling.axes, [](const TilingAxisSpec& axis) { return axis.index.has_value(); });
}

/// The orders that some config takes, as far as that can be told without evaluating.
std::vector<Value> statedOrders(const KernelSpec& spec)
{
    const Expression& order = spec.tiling->order;
    if (order.names().empty())
        return {spec.scope.bind(order).evaluate({})};
    const auto dimension = spec.dimensionIndex(order.text());
    return dimension ? spec.dimensions[*dimension].values : std::vector<Value>();
}

} // namespace

std::vector<Column> tileColumns(const std::shared_ptr<const KernelSpec>& spec)
{
    if (!spec->tiling)
        return statesGrid(*spec) ? gridColumns(spec) : std::vector<Column>();

    const auto coverages = std::make_shared<PerPlan<Coverage>>(spec, coverageOf);
    const auto share = [coverages](const Config& config) -> std::optional<Value> {
        const auto coverage = coverages->of(config);
        return coverage ? std::optional(coverage->maskedShare) : std::nullopt;
    };
    const auto verdict = [coverages](const Config& config) -> std::optional<Value> {
        return coverages->of(config).value_or(Coverage{.verdict = "invalid"}).verdict;
    };
    std::vector<Column> columns = gridColumns(spec);
    columns.push_back({.name = "masked_share",
                       .help = "The share of planes (warps) that take no tile",
                       .value = share,
                       .format = ColumnFormat::Fraction,
                       .isSlow = hasFormulas(*spec->tiling)});
    columns.push_back({.name = "verdict",
                       .help = "'ok' where each tile has exactly one plane (warp). Else 'missed', 'repeated' or "
                               "'out-of-range', joined by '+', or 'invalid' where the plan is an error",
                       .value = verdict,
                       .isText = true,
                       .isSlow = hasFormulas(*spec->tiling),
                       .healthy = std::string("ok")});
    return columns;
}

void checkTiling(const KernelSpec& spec)
{
    if (!spec.tiling)
        return;
    const TilingSpec& tiling = *spec.tiling;
    const std::vector<Value> orders = statedOrders(spec);
    bool isCustom = false;
    for (const Value& order : orders) {
        if (toText(order) == "custom")
            isCustom = true;
        else
            parseBlockOrder(toText(order), tiling.order.where());
    }
    if (!isCustom && !orders.empty() && (hasFormulas(tiling) || tiling.guard || tiling.steps || tiling.cubes))
        throw Error("index, guard, steps and cubes belong to an own mapping; add order = \"custom\"", tiling.where);

    // One tile along each axis is enough to bind the formulas.
    TilePlan plan{.where = tiling.where};
    for (const TilingAxisSpec& axis : tiling.axes)
        plan.axes.push_back({axis.name});
    if (isCustom || hasFormulas(tiling))
        plan.own = ownFormulasOf(borrowed(spec), Config(spec.dimensions.size()));
    if (const TileLaunch launch(plan); launch.plan.own)
        checkOwnNames(launch);
}

} // namespace ks
