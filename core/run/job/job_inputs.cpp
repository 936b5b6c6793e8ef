#include "core/run/job/job_inputs.h"

#include "core/run/job/entry_name.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

using Inputs = std::vector<std::optional<Expression>>;

template <typename Expressions>
void append(Inputs& inputs, const Expressions& more)
{
    inputs.insert(inputs.end(), more.begin(), more.end());
}

void appendTiling(Inputs& inputs, const TilingSpec& tiling)
{
    for (const TilingAxisSpec& axis : tiling.axes)
        append(inputs, Inputs{axis.extent, axis.tile, axis.block});
    append(inputs, Inputs{tiling.order, tiling.width, tiling.planeWidth});
}

/// As inputsOf, with a gap for each expression that the spec leaves out.
Inputs inputsWithGaps(const KernelSpec& spec, const UnitResolver& units)
{
    Inputs inputs;
    for (const NamedExpression& macro : units.macros())
        inputs.emplace_back(macro.expression);
    for (const LaunchSpec& launch : units.launches()) {
        append(inputs, placeholdersOf(launch));
        for (const AxisExpressions& axes : {launch.grid, launch.block, launch.cluster})
            append(inputs, axes);
        inputs.push_back(launch.sharedBytes);
    }
    append(inputs, gridOf(spec));
    append(inputs, blockOf(spec));
    for (const ArgumentSpec& argument : spec.bench.arguments)
        append(inputs, Inputs{argument.length, argument.value, argument.fill, argument.modulo});

    if (spec.tiling && units.sources().includesTileHeader())
        appendTiling(inputs, *spec.tiling);
    return inputs;
}

} // namespace

std::vector<Expression> inputsOf(const KernelSpec& spec, const UnitResolver& units)
{
    std::vector<Expression> present;
    for (const std::optional<Expression>& input : inputsWithGaps(spec, units)) {
        if (input)
            present.push_back(*input);
    }
    return present;
}

bool varies(const KernelSpec& spec, const Expression& expression)
{
    const Formula formula = spec.scope.bind(expression);
    return std::ranges::any_of(formula.variables(),
                               [&](std::size_t dimension) { return spec.dimensions[dimension].values.size() > 1; });
}

bool planVaries(const KernelSpec& spec)
{
    Inputs inputs;
    append(inputs, gridOf(spec));
    append(inputs, blockOf(spec));
    if (spec.tiling)
        appendTiling(inputs, *spec.tiling);
    return std::ranges::any_of(inputs, [&](const auto& input) { return input && varies(spec, *input); });
}

std::string versionTextOf(const KernelSpec& spec, const UnitResolver& units)
{
    std::vector<std::string> lines{canonicalBytes(units.sources().commonUnit())};
    Inputs inputs = inputsWithGaps(spec, units);
    for (const auto& [name, expression] : spec.derived)
        lines.push_back(name + "=" + expression.text());
    for (const LaunchSpec& launch : units.launches())
        lines.push_back(
            fmt::format("{} {}", launch.entry, fmt::join(launch.arguments.value_or(std::vector<std::size_t>()), ",")));
    for (const ArgumentSpec& argument : spec.bench.arguments) {
        lines.push_back(fmt::format("{} {} {} {}", static_cast<int>(argument.kind), nameOf(argument.type),
                                    argument.lengthOf, argument.symbol));
        append(inputs, Inputs{argument.generate, argument.expectGenerated});
    }
    append(inputs, Inputs{spec.bench.warmup, spec.bench.repeats});
    for (const std::optional<Expression>& input : inputs)
        lines.push_back(input ? input->text() : "");
    lines.push_back(fmt::format("{} {}", spec.reference.relativeTolerance.value_or(-1),
                                spec.reference.absoluteTolerance.value_or(-1)));
    return fmt::to_string(fmt::join(lines, "\n"));
}

} // namespace ks
