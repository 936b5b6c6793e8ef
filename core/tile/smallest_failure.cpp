#include "core/tile/smallest_failure.h"

#include "core/base/text.h"
#include "core/tile/spec_plan.h"
#include "core/tile/tile_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace ks {
namespace {

constexpr std::uint64_t sizesPerPass = 8000;
constexpr std::uint64_t turnsPerPass = 50'000'000;

/// Something to turn that changes an extent: a constant or, where the extent is a plain number, that number.
struct Knob {
    std::string constant;
    std::size_t axis = 0;
    std::uint64_t stride = 1; ///< The change that adds one tile, where that is known.
};

std::vector<Knob> knobsOf(const KernelSpec& spec, const TilePlan& plan)
{
    std::vector<Knob> knobs;
    for (std::size_t axis = 0; axis < plan.axes.size(); ++axis) {
        const Expression& extent = spec.tiling->axes[axis].extent;
        const std::set<std::string> names = namesBehind(spec, extent);
        if (names.empty())
            knobs.push_back({.axis = axis, .stride = plan.axes[axis].tile});
        for (const auto& [name, value] : spec.constants) {
            const auto* number = std::get_if<std::int64_t>(&value);
            if (!number || !names.contains(name) || std::ranges::count(knobs, name, &Knob::constant) > 0)
                continue;
            knobs.push_back({name, axis, std::cmp_equal(*number, plan.axes[axis].extent) ? plan.axes[axis].tile : 1});
        }
    }
    return knobs;
}

/// Gives tuples of positive numbers in order of their products.
class TuplesByProduct {
public:
    explicit TuplesByProduct(std::size_t size) : m_waiting{{1, Tuple(size, 1)}} {}

    std::vector<std::uint64_t> next()
    {
        const auto [product, tuple] = m_waiting.extract(m_waiting.begin()).value();
        for (std::size_t i = 0; i < tuple.size(); ++i) {
            Tuple larger = tuple;
            ++larger[i];
            m_waiting.emplace(product / tuple[i] * larger[i], larger);
        }
        return tuple;
    }

private:
    using Tuple = std::vector<std::uint64_t>;
    std::set<std::pair<std::uint64_t, Tuple>> m_waiting;
};

class Searcher {
public:
    Searcher(const KernelSpec& spec, const Config& config, const Progress& progress)
        : m_spec(spec), m_config(config), m_progress(progress)
    {
        const TileLaunch today(planOf(borrowed(spec), config));
        m_knobs = knobsOf(spec, today.plan);
        // A plain number of cubes that just fits today's tiles was worked out from them, so it follows them.
        const auto& cubes = spec.tiling->cubes;
        if (today.plan.own && cubes && cubes->names().empty() &&
            today.plan.own->cubes == divideRoundingUp(today.tileCount, today.planesPerCube * today.steps) &&
            std::ranges::count(m_knobs, "", &Knob::constant) > 0) {
            m_spec.tiling->cubes.reset();
        }
    }

    FailureSearch search()
    {
        if (m_knobs.empty())
            throw Error("the extents read no constant, so there is no other size to try", m_spec.tiling->where);
        searchPass(false);
        if (!m_search.smallest && std::ranges::any_of(m_knobs, [](const Knob& knob) { return knob.stride > 1; }))
            searchPass(true);
        return m_search;
    }

private:
    void searchPass(bool ragged)
    {
        TuplesByProduct tuples(m_knobs.size());
        m_turns = 0;
        for (std::uint64_t i = 0; i < sizesPerPass && m_turns < turnsPerPass && !m_search.smallest; ++i) {
            m_progress.report((ragged + static_cast<double>(i) / sizesPerPass) / 2);
            trySize(tuples.next(), ragged);
        }
    }

    void trySize(const std::vector<std::uint64_t>& multiples, bool ragged)
    {
        FailingSize size;
        for (std::size_t i = 0; i < m_knobs.size(); ++i) {
            const Knob& knob = m_knobs[i];
            const auto value = static_cast<std::int64_t>(multiples[i] * knob.stride - (ragged ? knob.stride - 1 : 0));
            if (knob.constant.empty())
                m_spec.tiling->axes[knob.axis].extent = Expression::literal(value);
            else
                size.constants.push_back({knob.constant, value});
        }
        const std::optional<TileLaunch> launch = launchAt(size.constants);
        if (!launch)
            return;
        ++m_search.sizesTried;
        m_search.mostTiles = std::max(m_search.mostTiles, launch->tileCount);
        size.plan = launch->plan;
        size.fault = faultOf(*launch);
        for (const PlanAxis& axis : size.plan.axes)
            size.extents.push_back({axis.name, static_cast<std::int64_t>(axis.extent)});
        if (!size.fault.empty())
            m_search.smallest = std::move(size);
    }

    /// Nothing for a size that the spec excludes, that has no launch, or that would take too long.
    std::optional<TileLaunch> launchAt(const std::vector<NamedValue>& constants)
    {
        try {
            const auto sized = std::make_shared<const KernelSpec>(withConstants(m_spec, constants));
            if (!isAllowed(*sized))
                return std::nullopt;
            TileLaunch launch(planOf(sized, m_config));
            const std::uint64_t work = launch.plan.own ? std::max(launch.planes * launch.steps, launch.tileCount) : 0;
            if (work > turnsPerPass)
                return std::nullopt;
            m_turns += work;
            return launch;
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    bool isAllowed(const KernelSpec& sized) const
    {
        const std::vector<Value> values = valuesOf(sized, m_config);
        return std::ranges::all_of(sized.constraints, [&](const Constraint& constraint) {
            return sized.scope.bind(constraint.expression).holds(values).value_or(false);
        });
    }

    /// Empty where the mapping is right.
    std::string faultOf(const TileLaunch& launch) const
    {
        try {
            const auto map = mapOf(launch.plan, MapDetail::VerdictOnly, {m_progress.stop});
            return map->verdict().isFaulty() ? verdictText(*map) : "";
        } catch (const Error& error) {
            return error.cause();
        }
    }

    KernelSpec m_spec;
    const Config& m_config;
    const Progress& m_progress;
    std::vector<Knob> m_knobs;
    std::uint64_t m_turns = 0;
    FailureSearch m_search;
};

std::string listOf(const std::vector<NamedValue>& values)
{
    std::vector<std::string> pairs;
    pairs.reserve(values.size());
    for (const auto& [name, value] : values)
        pairs.push_back(name + "=" + toText(value));
    return fmt::to_string(fmt::join(pairs, ", "));
}

} // namespace

FailureSearch findSmallestFailure(const KernelSpec& spec, const Config& config, const Progress& progress)
{
    if (!spec.tiling)
        throw Error("the spec has no [tiling], so there is no mapping to try", {spec.file});
    return Searcher(spec, config, progress).search();
}

std::string describe(const FailureSearch& search)
{
    if (!search.smallest) {
        return fmt::format("No failure at the {} smallest sizes, of up to {}", groupDigits(search.sizesTried),
                           countOf(search.mostTiles, "tile"));
    }
    const auto& [constants, extents, fault, plan] = *search.smallest;
    const bool namesConstants = !constants.empty() && constants != extents;
    return fmt::format("Smallest failing size: {} ({})", listOf(namesConstants ? constants : extents), fault);
}

} // namespace ks
