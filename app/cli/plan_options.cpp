#include "app/cli/plan_options.h"

#include "core/base/text.h"
#include "core/space/config_id.h"
#include "core/tile/tile_space.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks::cli {
namespace {

PlanAxis& axisNamed(TilePlan& plan, const std::string& name, const TileSpace& extents)
{
    const auto found = std::ranges::find(plan.axes, name, &PlanAxis::name);
    if (found == plan.axes.end())
        throw Error(unknownNameMessage("axis", name, extents.names()));
    return *found;
}

void readOrder(TilePlan& plan, const std::string& text)
{
    const std::size_t colon = text.find(':');
    plan.order = parseBlockOrder(text.substr(0, colon));
    if (plan.order == BlockOrder::RowMajor && colon == std::string::npos)
        return;
    const auto width = colon == std::string::npos ? std::nullopt : Count::parse(text.substr(colon + 1));
    if (!width || *width > INT64_MAX || plan.order == BlockOrder::RowMajor)
        throw Error(fmt::format("--order takes row-major, swizzle-row:WIDTH or swizzle-col:WIDTH, not '{}'", text));
    plan.width = width->clamped();
}

} // namespace

PlanOptions::PlanOptions(Options& options)
{
    options.add("--extent", m_extents, "In place of SPEC: the axes and their elements, as in M=64,N=48");
    options.add("--tile", m_tile, "Elements in a tile, as in M=16 (default 1)");
    options.add("--block", m_block, "Tiles in a block, as in M=2 (default 1)");
    options.add("--dynamic", m_dynamic, "The axes whose extents may change at run time, as in M,N");
    options.add("--order", m_order, "row-major (default), swizzle-row:WIDTH or swizzle-col:WIDTH");
    options.choice("--scope", m_scope, {tileScopeNames.begin(), tileScopeNames.end()},
                   "What takes a tile: a plane (warp; default), a unit (thread) or a cube (thread block)");
    options.add("--planes-per-cube", m_planesPerCube, "Default: one block a cube");
    options.add("--plane-width", m_planeWidth, "Threads in a plane (default 32)");
    options.add("--grid-limit", m_gridLimit, "The most cubes along one dimension of the grid (default 65535)");
}

bool PlanOptions::isGiven() const
{
    return !(m_extents + m_tile + m_block + m_dynamic + m_order + m_scope).empty() || m_planesPerCube || m_planeWidth ||
           m_gridLimit;
}

TilePlan PlanOptions::plan() const
{
    if (m_extents.empty())
        throw Error("give a SPEC, or extents as in --extent M=64,N=48");
    TilePlan plan{.planesPerCube = m_planesPerCube};
    plan.planeWidth = m_planeWidth.value_or(plan.planeWidth);
    plan.gridLimit = m_gridLimit.value_or(plan.gridLimit);
    const TileSpace extents = TileSpace::parse(m_extents);
    for (const std::string& name : extents.names())
        plan.axes.push_back({name, extents.extent(name)});
    for (const auto& [text, size] : {std::pair(m_tile, &PlanAxis::tile), std::pair(m_block, &PlanAxis::block)}) {
        const TileSpace sizes = TileSpace::parse(text);
        for (const std::string& name : sizes.names())
            axisNamed(plan, name, extents).*size = sizes.extent(name);
    }
    for (const std::string& name : splitAt(m_dynamic, ','))
        axisNamed(plan, name, extents).dynamic = true;
    if (!m_order.empty())
        readOrder(plan, m_order);
    if (!m_scope.empty())
        plan.scope = static_cast<TileScope>(std::ranges::find(tileScopeNames, m_scope) - tileScopeNames.begin());
    return plan;
}

Config chosenConfig(const SpecOptions& options, const Document& document, std::span<const std::string> words)
{
    if (!words.empty())
        return parseConfigOrId(document.rows, words);
    const Rows rows = options.rows(document);
    if (rows->count() == 0)
        throw Error("no config is left to choose; name one as NAME=VALUE words", {document.spec->file});
    return rows->at(0);
}

} // namespace ks::cli
