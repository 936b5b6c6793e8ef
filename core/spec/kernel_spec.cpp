#include "core/spec/kernel_spec.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

constexpr std::array blockNames{"block_x", "block_y", "block_z"};

bool isInteger(const Value& value)
{
    return std::holds_alternative<std::int64_t>(value);
}

bool namesBlockAxis(const KernelSpec& spec, std::string_view name)
{
    if (const auto index = spec.dimensionIndex(name))
        return std::ranges::all_of(spec.dimensions[*index].values, isInteger);
    return std::ranges::count(spec.constants, name, &NamedValue::name) > 0 ||
           std::ranges::count(spec.derived, name, &NamedExpression::name) > 0;
}

Expression planesPerCube(const TilingSpec& tiling)
{
    if (tiling.planesPerCube)
        return *tiling.planesPerCube;
    std::string blockPlanes = "1";
    for (const TilingAxisSpec& axis : tiling.axes) {
        if (axis.block && tiling.scope == TileScope::Plane)
            blockPlanes += fmt::format(" * ({})", axis.block->tomlText());
    }
    return Expression::parse(blockPlanes, Dialect::Toml, tiling.where);
}

} // namespace

void checkDimensionCount(std::size_t count, const SourceLocation& where)
{
    if (count > maxDimensions)
        throw Error(fmt::format("there are {}; the limit is {}", countOf(count, "dimension"), maxDimensions), where);
}

void checkValueCount(std::string_view dimension, const Count& count, const SourceLocation& where)
{
    if (count > maxValuesPerDimension) {
        throw Error(fmt::format("the dimension '{}' has {}; the limit is {}", dimension, countOf(count, "value"),
                                groupDigits(maxValuesPerDimension)),
                    where);
    }
}

std::string_view Dimension::effect() const
{
    if (isExportOnly)
        return "export-only: only the original compiler acts on it";
    return role == Role::Spec ? "changes the compiled code" : "changes only the launch";
}

Role defaultRole(std::string_view dimension)
{
    return dimension.starts_with("block_") ? Role::Launch : Role::Spec;
}

std::optional<std::size_t> KernelSpec::dimensionIndex(std::string_view dimension) const
{
    const auto found = std::ranges::find(dimensions, dimension, &Dimension::name);
    if (found == dimensions.end())
        return std::nullopt;
    return found - dimensions.begin();
}

NamedValue fitConstant(const KernelSpec& spec, NamedValue constant, const SourceLocation& where)
{
    const auto declared = std::ranges::find(spec.constants, constant.name, &NamedValue::name);
    if (declared == spec.constants.end()) {
        if (spec.dimensionIndex(constant.name))
            throw Error(fmt::format("'{}' is a dimension, not a constant; a filter picks its value", constant.name),
                        where);
        std::vector<std::string> names(spec.constants.size());
        std::ranges::transform(spec.constants, names.begin(), &NamedValue::name);
        throw Error(unknownNameMessage("constant", constant.name, names), where);
    }

    const Value& old = declared->value;
    const auto* decimal = std::get_if<double>(&constant.value);
    if (std::holds_alternative<std::string>(old))
        constant.value = toText(constant.value);
    else if (std::holds_alternative<double>(old) && isInteger(constant.value))
        constant.value = *toNumber(constant.value);
    else if (isInteger(old) && decimal && std::trunc(*decimal) == *decimal && std::abs(*decimal) < 0x1p53)
        constant.value = static_cast<std::int64_t>(*decimal);

    if (constant.value.index() != old.index()) {
        constexpr std::array kinds{"a whole number", "a number", "true or false"};
        throw Error(fmt::format("the constant '{}' takes {}, not '{}'", constant.name, kinds.at(old.index()),
                                toText(constant.value)),
                    where);
    }
    return constant;
}

void replaceConstants(KernelSpec& spec, std::span<const NamedValue> constants)
{
    for (const NamedValue& constant : constants) {
        NamedValue fitted = fitConstant(spec, constant, {spec.file});
        *std::ranges::find(spec.constants, constant.name, &NamedValue::name) = std::move(fitted);
    }
}

KernelSpec withConstants(KernelSpec spec, std::span<const NamedValue> constants)
{
    replaceConstants(spec, constants);
    finishSpec(spec);
    return spec;
}

std::array<Expression, 3> blockOf(const KernelSpec& spec)
{
    const Expression one = Expression::literal(std::int64_t{1});
    if (spec.tiling && !statesBlock(spec))
        return {spec.tiling->planeWidth.value_or(Expression::literal(std::int64_t{32})), planesPerCube(*spec.tiling),
                one};

    std::array block{one, one, one};
    for (std::size_t axis = 0; axis < block.size(); ++axis) {
        if (const auto& stated = spec.bench.launch.block[axis])
            block[axis] = *stated;
        else if (namesBlockAxis(spec, blockNames[axis]))
            block[axis] = Expression::parse(blockNames[axis], Dialect::Toml, spec.bench.launch.where);
    }
    return block;
}

bool statesBlock(const KernelSpec& spec)
{
    return std::ranges::any_of(spec.bench.launch.block, [](const auto& stated) { return stated.has_value(); }) ||
           std::ranges::any_of(blockNames, [&spec](const char* name) { return namesBlockAxis(spec, name); });
}

} // namespace ks
