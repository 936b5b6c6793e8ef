#include "core/tile/loads.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

std::vector<TileSpace> operandSpaces(const LoadSet& loads)
{
    std::vector<TileSpace> spaces(loads.operands.size());
    std::ranges::transform(loads.operands, spaces.begin(), &Load::space);
    return spaces;
}

Load evaluateLoad(const LoadSpec& load, const ConfigEvaluator& evaluator)
{
    std::vector<TileAxis> axes;
    for (const auto& [name, expression] : load.axes) {
        const std::int64_t extent = evaluator.integer(expression, 1);
        if (extent < 1)
            throw Error(fmt::format("the extent of '{}' is {}; it must be at least 1", name, extent),
                        expression->where());
        axes.push_back({name, expression ? TileExtent(extent) : std::nullopt});
    }
    return {load.name, TileSpace(std::move(axes))};
}

Load parseLoad(std::string_view word)
{
    const std::size_t colon = word.find(':');
    if (colon == std::string_view::npos)
        return {.space = TileSpace::parse(word)};
    return {std::string(word.substr(0, colon)), TileSpace::parse(word.substr(colon + 1))};
}

/// The algebra knows no files, so its errors get the place of the loads here.
auto locatingErrors(const LoadSet& loads, const auto& compute)
{
    try {
        return compute();
    } catch (const Error& error) {
        throw Error(error.cause(), loads.where);
    }
}

} // namespace

bool LoadSet::isStatic() const
{
    return std::ranges::all_of(operands, &TileSpace::isStatic, &Load::space);
}

LoadSet loadsOf(const KernelSpec& spec, const Config& config)
{
    const ConfigEvaluator evaluator(spec, config);
    LoadSet loads{.where = spec.loads.empty() ? SourceLocation{spec.file} : spec.loads.front().where};
    for (const LoadSpec& load : spec.loads) {
        if (load.isOutput && loads.output)
            throw Error(fmt::format("'{}' is the output already", loads.output->name), load.where);
        if (load.isOutput)
            loads.output = evaluateLoad(load, evaluator);
        else
            loads.operands.push_back(evaluateLoad(load, evaluator));
    }
    if (loads.operands.empty())
        throw Error("the spec has no [[loads]] to cover", loads.where);
    return loads;
}

LoadSet parseLoads(std::span<const std::string> operands, const std::string& output)
{
    if (operands.empty())
        throw Error("give at least one load, such as k=16,n=2");
    LoadSet loads;
    std::ranges::transform(operands, std::back_inserter(loads.operands), parseLoad);
    if (!output.empty())
        loads.output = parseLoad(output);
    return loads;
}

Cover coverOf(const LoadSet& loads)
{
    return locatingErrors(loads, [&loads] {
        Cover cover{covering(operandSpaces(loads))};
        for (const Load& load : loads.operands)
            cover.counts.push_back(cover.step.tiles(load.space));
        return cover;
    });
}

Contraction contractionOf(const LoadSet& loads)
{
    return locatingErrors(loads, [&loads] {
        const TileSpace& output = loads.output->space;
        std::vector<TileSpace> spaces = operandSpaces(loads);
        Contraction contraction{.axes = contracted(spaces, output)};
        for (const TileSpace& other : std::span(spaces).subspan(1))
            contraction.ordersAgree &= contractionAgrees(spaces.front(), other, output);
        spaces.push_back(output);
        contraction.merged = merge(spaces);
        return contraction;
    });
}

std::vector<LabelledText> describe(const Contraction& contraction)
{
    const TileSpace depth = contraction.merged.subspace(contraction.axes);
    std::string axes = contraction.axes.empty() ? "nothing" : fmt::to_string(fmt::join(contraction.axes, ","));
    if (depth.isStatic())
        axes += fmt::format(" (depth {})", depth.cells());
    return {{"merged", contraction.merged.text()},
            {"contracted", axes},
            {"orders", contraction.ordersAgree ? "agree" : "disagree"}};
}

} // namespace ks
