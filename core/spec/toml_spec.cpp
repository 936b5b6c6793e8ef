#include "core/spec/toml_spec.h"

#include "core/base/text.h"
#include "core/spec/bench_reader.h"
#include "core/spec/dimension_reader.h"
#include "core/spec/tiling_reader.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

/// A range costs a line of text and may take 40 MB, so the limits on the file and on each dimension are not enough.
constexpr std::size_t maxValuesInAll = 16 * maxValuesPerDimension;

/// Digits, a point, one digit and perhaps a letter: 8.0, 12.0, 9.0a.
bool isCapability(std::string_view text)
{
    if (text.ends_with('a') || text.ends_with('f'))
        text.remove_suffix(1);
    const auto point = text.find('.');
    return (point == 1 || point == 2) && text.size() == point + 2 && Count::parse(text.substr(0, point)) &&
           Count::parse(text.substr(point + 1));
}

void readKernel(const TomlNode& table, KernelSpec& spec)
{
    table.allowKeys({"name", "entry", "source", "language", "options", "include_dirs", "domain", "needs_cc", "known"});
    spec.name = table.require("name").string();
    if (spec.name.empty() || hasControlCharacter(spec.name))
        table.require("name").fail("the kernel's name must be one line of text");
    spec.bench.launch.entry = table.find("entry") ? table.stringAt("entry") : spec.name;
    if (spec.bench.launch.where.file.empty())
        spec.bench.launch.where = table.where();
    spec.sources = readSources(table);
    for (const TomlNode& option : table.itemsAt("options"))
        spec.options.push_back(option.string());
    for (const TomlNode& folder : table.itemsAt("include_dirs"))
        spec.includeFolders.push_back(folder.path());

    if (const auto domain = table.find("domain")) {
        if (domain->integer() < 1 || domain->integer() > 3)
            domain->fail(fmt::format("'domain' is 1, 2 or 3, not {}", domain->integer()));
        spec.domain = static_cast<int>(domain->integer());
    }
    if (const auto capability = table.find("needs_cc")) {
        spec.needsCapability = toText(capability->value());
        if (!isCapability(spec.needsCapability))
            capability->fail(fmt::format(R"('needs_cc' looks like "8.0" or "9.0a", not '{}')", spec.needsCapability));
    }
    if (const auto language = table.find("language")) {
        language->choice({"cuda", "opencl"});
        spec.language = language->string();
    }
    if (const auto known = table.find("known")) {
        known->choice({"flip", "stable"});
        spec.known = known->string();
    }
}

const std::string& nameOf(const TomlNode& member)
{
    if (!isIdentifier(member.key()))
        member.fail(fmt::format("the name '{}' is not an identifier", member.key()));
    return member.key();
}

std::vector<NamedExpression> readExpressions(const std::vector<TomlNode>& members)
{
    std::vector<NamedExpression> expressions;
    expressions.reserve(members.size());
    for (const TomlNode& member : members)
        expressions.push_back({nameOf(member), member.expression()});
    return expressions;
}

void readConstants(const TomlNode& root, KernelSpec& spec)
{
    for (const TomlNode& constant : root.membersAt("constants"))
        spec.constants.push_back({nameOf(constant), constant.value()});

    const auto bench = root.find("bench");
    if (const auto elements = bench ? bench->find("elements") : std::nullopt) {
        if (std::ranges::count(spec.constants, "elements", &NamedValue::name) > 0)
            elements->fail("'elements' is in [constants] too");
        if (elements->isString())
            spec.derived.push_back({"elements", elements->expression()});
        else
            spec.constants.push_back({"elements", elements->integer()});
    }

    for (const TomlNode& size : root.itemsAt("sizes")) {
        std::vector<NamedValue>& constants = spec.sizes.emplace_back();
        for (const TomlNode& member : size.members())
            constants.push_back(fitConstant(spec, {member.key(), member.value()}, member.where()));
    }
}

RuleUse readRuleUse(const TomlNode& table)
{
    std::vector<TomlNode> inputs = table.members();
    std::erase_if(inputs, [](const TomlNode& member) { return member.key() == "rule" || member.key() == "label"; });
    return {table.require("rule").string(), table.stringAt("label"), readExpressions(inputs), table.where()};
}

MappingUse readMappingUse(const TomlNode& table)
{
    table.allowKeys({"options", "extents", "sweep"});
    MappingUse mapping{.options = table.require("options").path(), .where = table.where()};
    for (const TomlNode& extent : table.itemsAt("extents"))
        mapping.extents.push_back(extent.expression());
    for (const TomlNode& option : table.itemsAt("sweep"))
        mapping.sweep.push_back(option.string());
    return mapping;
}

void readSpace(const TomlNode& root, KernelSpec& spec)
{
    const std::vector<TomlNode> dimensions = root.membersAt("dims");
    checkDimensionCount(dimensions.size(), {spec.file});
    std::size_t values = 0;
    for (const TomlNode& dimension : dimensions) {
        values += spec.dimensions.emplace_back(readDimension(dimension)).values.size();
        if (values > maxValuesInAll)
            dimension.fail(
                fmt::format("the dimensions together pass the limit of {}", countOf(maxValuesInAll, "value")));
    }

    spec.derived = readExpressions(root.membersAt("derived"));
    if (const auto constraints = root.find("constraints")) {
        for (const TomlNode& constraint : constraints->allowKeys({"exprs"}).itemsAt("exprs"))
            spec.constraints.push_back({constraint.expression()});
    }
}

} // namespace

KernelSpec parseTomlSpec(std::string_view text, const std::filesystem::path& file,
                         std::span<const NamedValue> constants)
{
    const TomlNode root = TomlNode::parse(text, file);
    root.allowKeys({"kernel", "constants", "dims", "derived", "constraints", "defines", "bench", "reference", "model",
                    "sizes", "tiling", "loads", "rules", "mapping"});

    KernelSpec spec{.file = file};
    if (const auto bench = root.find("bench"))
        spec.bench = readBench(*bench);
    readKernel(root.require("kernel"), spec);
    readSpace(root, spec);
    readConstants(root, spec);
    replaceConstants(spec, constants);
    spec.defines = readExpressions(root.membersAt("defines"));
    if (const auto reference = root.find("reference"))
        spec.reference = readReference(*reference, spec.bench.arguments.size());
    if (const auto model = root.find("model"))
        spec.modelSharedBytes = model->allowKeys({"smem_bytes"}).expressionAt("smem_bytes");
    if (const auto tiling = root.find("tiling"))
        spec.tiling = readTiling(*tiling);
    for (const TomlNode& load : root.itemsAt("loads"))
        spec.loads.push_back(readLoad(load));
    for (const TomlNode& rule : root.itemsAt("rules"))
        spec.rules.push_back(readRuleUse(rule));

    if (const auto mapping = root.find("mapping"))
        spec.mapping = readMappingUse(*mapping);
    else
        finishSpec(spec);
    return spec;
}

} // namespace ks
