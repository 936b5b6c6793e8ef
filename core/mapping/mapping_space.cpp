#include "core/mapping/mapping_space.h"

#include "core/base/text.h"
#include "core/mapping/cyclic_tiling.h"
#include "core/mapping/option_dimensions.h"
#include "core/tile/spec_plan.h"
#include "core/tile/tile_launch.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

constexpr std::uint64_t maxExtent = std::uint64_t{1} << 40;

void checkExtents(const SizeList& extents, const SourceLocation& where)
{
    if (extents.empty() || extents.size() > maxTileAxes)
        throw Error(fmt::format("mapping options take 1 to {} extents, not {}", maxTileAxes, extents.size()), where);
    if (std::ranges::min(extents) == 0 || std::ranges::max(extents) > maxExtent)
        throw Error("an extent lies between 1 and 2^40", where);
}

void constrain(KernelSpec& spec, const std::string& condition)
{
    spec.constraints.push_back({Expression::parse(condition, Dialect::Toml, spec.mapping->where)});
}

/// The blocks that the original tuner tries.
void constrainBlock(KernelSpec& spec)
{
    for (const char* condition : {"32 <= block_threads <= 512", "block_x <= 1024", "block_y <= 1024", "block_z <= 64"})
        constrain(spec, condition);
}

/// Holds the values past the end of a list still, so that no two configs are the same options.
void constrainLists(KernelSpec& spec, const MappingFile& mapping)
{
    for (const char* list : {"block", "grid"}) {
        constrain(spec, fmt::format("{0}_count > 1 or {0}_y == 1", list));
        constrain(spec, fmt::format("{0}_count > 2 or {0}_z == 1", list));
    }
    const SizeList& given = mapping.options.tiling.sizes;
    for (std::size_t axis = given.empty() ? 0 : 1; spec.dimensionIndex(fmt::format("tile_{}", axis)); ++axis) {
        if (mapping.layout == Layout::Split || (axis < given.size() && given[axis] == 0))
            constrain(spec, fmt::format("tile_count > {0} or tile_{0} == 0", axis));
        else
            constrain(spec, fmt::format("tile_{0} > 0 if tile_count > {0} else tile_{0} == 0", axis));
    }
}

/// What the spec states itself wins.
void addLaunch(KernelSpec& spec, const SizeList& extents)
{
    const SourceLocation& where = spec.mapping->where;
    if (statesGrid(spec))
        return;
    for (std::size_t axis = 0; axis < 3; ++axis)
        spec.bench.launch.grid[axis] = Expression::parse(fmt::format("grid_{}", "xyz"[axis]), Dialect::Toml, where);
    if (!spec.tiling && !extents.empty())
        spec.tiling = cyclicTiling(extents, where);
}

void checkSweep(const MappingUse& use, const std::vector<OptionDimension>& all)
{
    std::vector<std::string> sweepable;
    for (const auto& [option, dimension, given] : all) {
        if (!option->isExportOnly && dimension.values.size() > 1)
            sweepable.insert(sweepable.end(), {option->name, dimension.name});
    }
    for (const std::string& name : use.sweep) {
        const auto option = std::ranges::find(optionTable(), name, &Option::name);
        if (option != optionTable().end() && option->isExportOnly) {
            throw Error(fmt::format("'{}' is export-only: only the original compiler acts on it, so every value would "
                                    "time the same kernel",
                                    name),
                        use.where);
        }
        if (std::ranges::count(sweepable, name) == 0)
            throw Error(unknownNameMessage("option to sweep", name, sweepable), use.where);
    }
}

/// Each option that a kernel can act on becomes a dimension, of one value unless it is swept. Says whether the block
/// is.
bool addKernelDimensions(KernelSpec& spec, const MappingFile& mapping, const SizeList& extents)
{
    const MappingUse& use = *spec.mapping;
    std::vector<OptionDimension> all = optionDimensions(mapping, {extents}, ListLengths::AsGiven);
    checkSweep(use, all);

    bool sweepsBlock = false;
    for (auto& [option, dimension, given] : all) {
        if (option->isExportOnly || spec.dimensionIndex(dimension.name))
            continue;
        const bool isSwept =
            std::ranges::count(use.sweep, option->name) + std::ranges::count(use.sweep, dimension.name);
        if (!isSwept)
            dimension.values = {given};
        sweepsBlock |= isSwept && option->name == "block";
        dimension.where = use.where;
        spec.dimensions.push_back(std::move(dimension));
    }
    return sweepsBlock;
}

KernelSpec bareSpec(const std::filesystem::path& path)
{
    return {.file = path, .name = path.stem(), .mapping = MappingUse{.options = path, .where = {path}}};
}

TuningExtents problemOf(const KernelSpec& space)
{
    const SourceLocation& where = space.mapping->where;
    const SizeList extents = parseSizes(toText(space.constants.at(0).value));
    checkExtents(extents, where);
    const std::int64_t rank = std::get<std::int64_t>(space.constants.at(1).value);
    if (rank < 1 || rank > static_cast<std::int64_t>(maxTileAxes))
        throw Error(fmt::format("'rank' lies between 1 and {}, not {}", maxTileAxes, rank), where);
    return {extents, static_cast<std::size_t>(rank)};
}

} // namespace

bool isMappingOptionsFile(const std::filesystem::path& path)
{
    return encodingOfName(path).has_value();
}

SizeList defaultExtents(const MappingOptions& options)
{
    const std::size_t rank = std::clamp<std::size_t>(options.tiling.sizes.size(), 1, maxTileAxes);
    SizeList extents(rank, 256);
    return extents;
}

KernelSpec mappingSpace(const MappingFile& mapping, const std::filesystem::path& path,
                        std::span<const NamedValue> constants)
{
    KernelSpec spec = bareSpec(path);
    spec.whyNotRunnable = "mapping options have no kernel; name them under [mapping] in a kernel.toml to profile them";
    spec.constants = {{"extents", sizesText(defaultExtents(mapping.options))}, {"rank", std::int64_t{1}}};
    replaceConstants(spec, constants);
    if (std::ranges::count(constants, "rank", &NamedValue::name) == 0)
        spec.constants.back().value = std::ssize(problemOf(spec).extents);

    const TuningExtents problem = problemOf(spec);
    for (OptionDimension& made : optionDimensions(mapping, problem, ListLengths::Vary)) {
        made.dimension.where = spec.mapping->where;
        spec.dimensions.push_back(std::move(made.dimension));
    }
    constrainBlock(spec);
    constrainLists(spec, mapping);
    for (std::size_t axis = 0; axis < problem.extents.size(); ++axis) {
        spec.mapping->extents.push_back(Expression::literal(static_cast<std::int64_t>(problem.extents[axis])));
        // An axis that the rank leaves no tile size for stays whole.
        if (const std::string name = fmt::format("tile_{}", axis); !spec.dimensionIndex(name))
            spec.derived.push_back({name, Expression::literal(std::int64_t{0})});
    }
    addLaunch(spec, problem.extents);
    finishSpec(spec);
    return spec;
}

KernelSpec readMappingSpace(const std::filesystem::path& path, std::span<const NamedValue> constants)
{
    return mappingSpace(readMapping(path), std::filesystem::absolute(path), constants);
}

Config configOfOptions(const KernelSpec& space, const MappingFile& mapping)
{
    std::vector<std::string> words;
    for (const OptionDimension& made : optionDimensions(mapping, problemOf(space), ListLengths::Vary))
        words.push_back(made.dimension.name + "=" + toText(made.given));
    return parseConfig(space, words);
}

KernelSpec pinnedSpec(const MappingFile& mapping, const SizeList& extents)
{
    checkExtents(extents, {});
    KernelSpec spec = bareSpec({});
    addKernelDimensions(spec, mapping, extents);
    constrainBlock(spec);
    addLaunch(spec, extents);
    finishSpec(spec);
    return spec;
}

SizeList extentsOf(const KernelSpec& spec)
{
    Scope constants;
    for (const auto& [name, value] : spec.constants)
        constants.addConstant(name, value);
    for (const auto& [name, expression] : spec.derived)
        constants.addDefinition(name, expression);

    SizeList extents;
    for (const Expression& expression : spec.mapping->extents) {
        const Value extent = constants.bind(expression).evaluate({});
        const auto* whole = std::get_if<std::int64_t>(&extent);
        if (!whole || *whole < 1)
            throw Error(fmt::format("an extent is a whole number from 1 on, not {}", toText(extent)),
                        expression.where());
        extents.push_back(*whole);
    }
    if (!extents.empty())
        checkExtents(extents, spec.mapping->where);
    return extents;
}

void applyMapping(KernelSpec& spec)
{
    const SizeList extents = extentsOf(spec);
    if (addKernelDimensions(spec, readMapping(spec.mapping->options), extents))
        constrainBlock(spec);
    addLaunch(spec, extents);
    finishSpec(spec);
}

MappingFile mappingOf(const KernelSpec& spec, const Config& config)
{
    if (!spec.mapping)
        throw Error("this space does not come from mapping options, so it has none to export", {spec.file});
    MappingFile mapping = readMapping(spec.mapping->options);
    mapping.options = withConfig(std::move(mapping.options), spec, config);
    return mapping;
}

} // namespace ks
