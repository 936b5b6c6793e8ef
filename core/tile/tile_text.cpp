#include "core/tile/tile_text.h"

#include "core/base/text.h"
#include "core/tile/trace_map.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

std::string joined(const std::vector<std::string>& parts, std::string_view separator)
{
    return fmt::to_string(fmt::join(parts, separator));
}

/// A trace knows nothing of the steps in which a plane took no tile.
std::uint64_t countedSteps(const TileMap& map)
{
    return dynamic_cast<const TraceMap*>(&map) ? 1 : map.launch().steps;
}

std::string turnsText(const TileMap& map, std::uint64_t turns)
{
    return countOf(turns, countedSteps(map) > 1 ? "step" : takerOf(map.launch()));
}

std::string orderText(const TilePlan& plan)
{
    if (plan.own)
        return plan.own->steps > 1 ? fmt::format("custom, {}", countOf(plan.own->steps, "step")) : "custom";
    if (plan.order == BlockOrder::RowMajor)
        return std::string(nameOf(plan.order));
    return fmt::format("{}, strips {} wide", nameOf(plan.order), countOf(plan.width, "block"));
}

std::vector<std::uint64_t> alongAxes(const TilePlan& plan, std::uint64_t PlanAxis::* size)
{
    std::vector<std::uint64_t> sizes(plan.axes.size());
    std::ranges::transform(plan.axes, sizes.begin(), size);
    return sizes;
}

std::string wrapWarning(const Count& count, std::string_view what)
{
    return fmt::format("{} {} are too many for {}32-bit indices, which would wrap.", groupDigits(count), what,
                       count > 1ULL << 32 ? "" : "signed ");
}

} // namespace

std::string takerOf(const TileLaunch& launch)
{
    return std::string(nameOf(launch.plan.scope));
}

std::string withCudaWord(TileScope scope)
{
    constexpr std::array cudaWords{"warp", "thread", "thread block"};
    return fmt::format("{} ({})", nameOf(scope), cudaWords.at(static_cast<std::size_t>(scope)));
}

std::string tileText(const TileLaunch& launch, const TileIndex& tile)
{
    return fmt::format("({})", fmt::join(std::span(tile).first(launch.rank()), ", "));
}

std::string turnText(const TileMap& map, Turn turn)
{
    const std::string plane = fmt::format("{} {}", takerOf(map.launch()), turn.plane);
    return map.stepsOf(turn.plane) > 1 ? fmt::format("{}, step {}", plane, turn.step) : plane;
}

std::string productText(std::span<const std::uint64_t> factors)
{
    std::vector<std::string> parts(factors.size());
    std::ranges::transform(factors, parts.begin(), groupDigits);
    return joined(parts, " × ");
}

std::string gridText(const Grid& grid)
{
    return productText(std::span(grid).first(grid[2] == 1 ? 2 : 3));
}

std::string footprintText(const TileLaunch& launch, std::span<const std::uint64_t> footprint)
{
    std::vector<std::string> parts(footprint.size());
    for (std::size_t axis = 0; axis < parts.size(); ++axis)
        parts[axis] = fmt::format("{} along {}", groupDigits(footprint[axis]), launch.plan.axes[axis].name);
    return joined(parts, " × ");
}

double maskedShare(const TileMap& map)
{
    const std::uint64_t turns = std::max<std::uint64_t>(map.launch().planes * countedSteps(map), 1);
    return static_cast<double>(map.verdict().masked.count) / static_cast<double>(turns);
}

std::string verdictWord(const Verdict& verdict)
{
    std::vector<std::string> words;
    if (verdict.missed.count > 0)
        words.emplace_back("missed");
    if (verdict.repeated.count > 0)
        words.emplace_back("repeated");
    if (verdict.outOfRange.count > 0)
        words.emplace_back("out-of-range");
    return words.empty() ? "ok" : joined(words, "+");
}

std::string verdictText(const TileMap& map)
{
    const Verdict& verdict = map.verdict();
    const auto* trace = dynamic_cast<const TraceMap*>(&map);
    if (map.launch().plan.isBareGrid && !trace)
        return "The spec has no [tiling] to judge, so each cube of its grid stands for one tile";
    std::vector<std::string> parts;
    if (verdict.missed.count > 0)
        parts.push_back(countOf(verdict.missed.count, "tile") + " missed");
    if (verdict.repeated.count > 0)
        parts.push_back(countOf(verdict.repeated.count, "tile") + " repeated");
    if (verdict.outOfRange.count > 0)
        parts.push_back(turnsText(map, verdict.outOfRange.count) + " out of range");
    if (parts.empty())
        parts.push_back("Every tile has exactly one " + takerOf(map.launch()));
    if (trace) {
        const std::uint64_t departures = trace->departures().count;
        parts.push_back(departures > 0 ? countOf(departures, takerOf(map.launch())) + " off plan" : "as the plan says");
    }
    return joined(parts, ", ");
}

std::vector<LabelledText> summaryOf(const TileMap& map)
{
    const TileLaunch& launch = map.launch();
    const TilePlan& plan = launch.plan;
    std::vector<std::string> extents;
    extents.reserve(plan.axes.size());
    for (const PlanAxis& axis : plan.axes)
        extents.push_back(fmt::format("{}={}{}", axis.name, axis.extent, axis.dynamic ? " (dynamic)" : ""));
    const auto boxes = [&](std::span<const std::uint64_t> counts, std::uint64_t PlanAxis::* size, std::string_view of) {
        const std::vector<std::uint64_t> sizes = alongAxes(plan, size);
        return productText(counts) +
               (std::ranges::max(sizes) > 1 ? fmt::format(", each {} {}", productText(sizes), of) : "");
    };

    std::vector<LabelledText> lines{{"extents", joined(extents, ", ")},
                                    {"tiles", boxes(launch.tiles, &PlanAxis::tile, "elements")}};
    if (launch.blockPlanes > 1)
        lines.push_back({"blocks", boxes(launch.blocks, &PlanAxis::block, "tiles")});
    lines.push_back({"order", orderText(plan)});
    lines.push_back({"grid", fmt::format("{} cubes (thread blocks), each {}", gridText(launch.grid),
                                         countOf(launch.cubeUnits, "thread"))});
    if (plan.scope != TileScope::Cube) {
        lines.push_back({takerOf(launch) + "s",
                         fmt::format("{}, {} a cube", groupDigits(launch.planes), groupDigits(launch.planesPerCube))});
    }
    if (const auto overruns = launch.overruns(); !overruns.empty())
        lines.push_back({"overruns", joined(overruns, ", ")});
    return lines;
}

std::vector<LabelledText> findingsOf(const TileMap& map)
{
    const TileLaunch& launch = map.launch();
    const auto& [missed, repeated, outOfRange, masked] = map.verdict();
    std::vector<LabelledText> lines;
    const auto add = [&lines](std::string label, const std::string& count, const std::string& first) {
        lines.push_back({std::move(label), fmt::format("{}, first {}", count, first)});
    };
    if (missed.count > 0)
        add("missed", countOf(missed.count, "tile"), tileText(launch, missed.first));
    if (repeated.count > 0) {
        add("repeated", countOf(repeated.count, "tile"), tileText(launch, repeated.first));
        if (const Holding holding = map.holdingOf(repeated.first); holding.second)
            lines.back().text +=
                fmt::format(" by {} and {}", turnText(map, *holding.first), turnText(map, *holding.second));
    }
    if (outOfRange.count > 0) {
        add("out of range", turnsText(map, outOfRange.count),
            turnText(map, outOfRange.first) + " at " + tileText(launch, *map.takeAt(outOfRange.first).tile));
    }
    if (masked.count > 0) {
        add("masked", fmt::format("{} ({:.3g}%)", turnsText(map, masked.count), 100 * maskedShare(map)),
            turnText(map, masked.first));
    }
    if (const auto* trace = dynamic_cast<const TraceMap*>(&map); trace && trace->departures().count > 0) {
        add("off plan", countOf(trace->departures().count, takerOf(launch)),
            fmt::format("{} {}", takerOf(launch), trace->departures().first.plane));
    }
    return lines;
}

std::vector<std::string> warningsOf(const TileLaunch& launch)
{
    const TilePlan& plan = launch.plan;
    std::vector<std::string> warnings;
    const std::uint64_t plannedUnits = *plan.planesPerCube * plan.planeWidth;
    if (plan.scope != TileScope::Cube && launch.cubeUnits != plannedUnits) {
        warnings.push_back(fmt::format("The spec's block has {} where the tiling plans for {}.",
                                       countOf(launch.cubeUnits, "thread"), groupDigits(plannedUnits)));
        if (plan.own && plan.planesPerCube == 1U)
            warnings.back() += " If a cube's planes share one tile, say scope = \"cube\".";
    }
    Count elements = 1;
    for (const PlanAxis& axis : plan.axes)
        elements *= axis.extent;
    if (launch.planes > 1ULL << 31)
        warnings.push_back(wrapWarning(launch.planes, takerOf(launch) + "s"));
    else if (elements > 1ULL << 31)
        warnings.push_back(wrapWarning(elements, "elements"));
    else if (const Count units = Count(launch.cubes) * launch.cubeUnits; units > 1ULL << 31)
        warnings.push_back(wrapWarning(units, "threads"));
    return warnings;
}

} // namespace ks
