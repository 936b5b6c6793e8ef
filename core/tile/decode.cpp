#include "core/tile/decode.h"

#include "core/base/text.h"
#include "core/tile/tile_space.h"
#include "core/tile/trace_map.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

using Lines = std::vector<LabelledText>;

void addLaunchSteps(Lines& lines, const TileLaunch& launch, std::uint64_t plane)
{
    const std::uint64_t cube = plane / launch.planesPerCube;
    const auto [x, y, z] = launch.cubeAt(cube);
    if (launch.grid[2] > 1)
        lines.push_back(
            {"cube", fmt::format("{} + ({} + {} × {}) × {} = {}", x, y, z, launch.grid[1], launch.grid[0], cube)});
    else if (launch.grid[1] > 1)
        lines.push_back({"cube", fmt::format("{} + {} × {} = {}", x, y, launch.grid[0], cube)});
    else
        lines.push_back({"cube", std::to_string(cube)});
    if (launch.plan.scope != TileScope::Cube) {
        lines.push_back({takerOf(launch), fmt::format("{} × {} + {} = {}", cube, launch.planesPerCube,
                                                      plane % launch.planesPerCube, plane)});
    }
}

void addBlockSteps(Lines& lines, const TileLaunch& launch, std::uint64_t plane, const TileIndex& tile)
{
    TileIndex block{};
    TileIndex place{};
    for (std::size_t axis = 0; axis < launch.rank(); ++axis) {
        const auto size = static_cast<std::int64_t>(launch.plan.axes[axis].block);
        block[axis] = tile[axis] / size;
        place[axis] = tile[axis] % size;
    }
    const std::uint64_t size = launch.blockPlanes;
    lines.push_back({"block", fmt::format("{} / {} = {} → {}", plane, size, plane / size, tileText(launch, block))});
    if (launch.plan.order != BlockOrder::RowMajor && plane < launch.neededPlanes) {
        const std::uint64_t across = block[launch.plan.order == BlockOrder::SwizzleRow ? 0 : 1];
        lines.back().text += fmt::format(", strip {}", across / launch.plan.width);
    }
    lines.push_back({"place", fmt::format("{} % {} = {} → {}", plane, size, plane % size, tileText(launch, place))});
}

void addFormulaSteps(Lines& lines, const TileLaunch& launch, const Take& take)
{
    const OwnMapping& own = *launch.plan.own;
    for (std::size_t axis = 0; axis < launch.rank() && take.tile; ++axis) {
        lines.push_back({"index_" + launch.plan.axes[axis].name,
                         fmt::format("{} = {}", (*take.tile)[axis], own.indices[axis].text())});
    }
    if (own.guard)
        lines.push_back({"guard", fmt::format("{}: {}", take.state != TakeState::Masked, own.guard->text())});
}

std::string takeText(const TileLaunch& launch, const Take& take)
{
    if (!take.tile)
        return "none, masked";
    constexpr std::array endings{"", ", masked", ", out of range"};
    return tileText(launch, *take.tile) + endings.at(static_cast<std::size_t>(take.state));
}

void addTraceSteps(Lines& lines, const TraceMap& trace, Turn turn)
{
    if (const auto stamp = trace.stampOf(turn))
        lines.push_back({"ran", fmt::format("on SM {} after {} ns", stamp->sm, groupDigits(stamp->nanoseconds))});
    const TileMap& planned = trace.planned();
    const Take take = turn.step < planned.stepsOf(turn.plane) ? planned.takeAt(turn) : Take();
    lines.push_back({"planned", takeText(trace.launch(), take)});
}

LabelledText elementsOf(const TileLaunch& launch, const TileIndex& tile)
{
    std::vector<std::string> ranges;
    for (std::size_t i = 0; i < launch.rank(); ++i) {
        const PlanAxis& axis = launch.plan.axes[i];
        const std::uint64_t first = tile[i] * axis.tile;
        const std::uint64_t size = std::min(axis.tile, axis.extent - first);
        ranges.push_back(size == 1 ? fmt::format("{} {}", axis.name, first)
                                   : fmt::format("{} {}–{}", axis.name, first, first + size - 1));
        if (size < axis.tile)
            ranges.back() += " (ragged)";
    }
    return {"elements", fmt::to_string(fmt::join(ranges, ", "))};
}

std::uint64_t parseBelow(std::string_view text, std::uint64_t count, const std::string& what)
{
    std::string digits(text);
    std::erase_if(digits, [](char letter) { return letter == ' ' || letter == '(' || letter == ')'; });
    const auto number = Count::parse(digits);
    if (!number)
        throw Error(fmt::format("'{}' is not a number", text));
    if (*number >= count)
        throw Error(fmt::format("there is no {} {}; there are {}, counted from 0", what, digits, groupDigits(count)));
    return number->clamped();
}

} // namespace

std::vector<LabelledText> decodeOf(const TileMap& map, Turn turn)
{
    const TileLaunch& launch = map.launch();
    const Take take = map.takeAt(turn);
    Lines lines;
    addLaunchSteps(lines, launch, turn.plane);
    if (const std::uint64_t steps = map.stepsOf(turn.plane); steps > 1)
        lines.push_back({"step", fmt::format("{} of {}", turn.step, steps)});
    if (const auto* trace = dynamic_cast<const TraceMap*>(&map))
        addTraceSteps(lines, *trace, turn);
    else if (launch.plan.own)
        addFormulaSteps(lines, launch, take);
    else
        addBlockSteps(lines, launch, turn.plane, *take.tile);

    lines.push_back({"tile", takeText(launch, take)});
    if (take.state != TakeState::Taken)
        return lines;
    if (const Holding holding = map.holdingOf(*take.tile); holding.second)
        lines.back().text +=
            ", also taken by " + turnText(map, holding.first == turn ? *holding.second : *holding.first);
    lines.push_back(elementsOf(launch, *take.tile));
    return lines;
}

std::vector<LabelledText> decodeOf(const TileMap& map, const TileIndex& tile)
{
    const Holding holding = map.holdingOf(tile);
    if (holding.first)
        return decodeOf(map, *holding.first);
    constexpr std::array states{"missed", "taken once", "repeated"};
    const std::string_view state = states.at(static_cast<std::size_t>(holding.state));
    return {{"tile", fmt::format("{}, {}", tileText(map.launch(), tile), state)}, elementsOf(map.launch(), tile)};
}

TileIndex parseTile(const TileLaunch& launch, std::string_view text)
{
    const std::vector<std::string> parts = splitAt(text, ',');
    if (parts.size() != launch.rank())
        throw Error(fmt::format("a tile takes {}, joined by commas", countOf(launch.rank(), "number")));
    TileIndex tile{};
    for (std::size_t axis = 0; axis < parts.size(); ++axis) {
        tile[axis] = static_cast<std::int64_t>(
            parseBelow(parts[axis], launch.tiles[axis], launch.plan.axes[axis].name + " tile"));
    }
    return tile;
}

std::uint64_t parsePlane(const TileLaunch& launch, std::string_view text)
{
    return parseBelow(text, launch.planes, takerOf(launch));
}

} // namespace ks
