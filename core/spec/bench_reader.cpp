#include "core/spec/bench_reader.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace ks {
namespace {

struct KindForm {
    std::string prefix;
    ArgumentKind kind;
    std::vector<std::string> keys;
};

const std::vector<KindForm>& typedForms()
{
    static const std::vector<KindForm> forms{
        {"in_", ArgumentKind::In, {"len", "fill", "modulo", "file", "generate", "symbol"}},
        {"out_", ArgumentKind::Out, {"len", "fill", "expect", "expect_generated", "symbol"}},
        {"inout_",
         ArgumentKind::InOut,
         {"len", "fill", "modulo", "file", "generate", "expect", "expect_generated", "symbol"}},
        {"scratch_", ArgumentKind::Scratch, {"len", "symbol"}},
        {"", ArgumentKind::Scalar, {"value"}},
    };
    return forms;
}

/// Sets the argument's kind and type, and gives the further keys that the kind takes.
std::vector<std::string> readKind(const TomlNode& node, ArgumentSpec& argument)
{
    const std::string text = node.string();
    if (text == "len_of") {
        argument.kind = ArgumentKind::LengthOf;
        return {"of"};
    }
    if (text == "trace") {
        argument.kind = ArgumentKind::Trace;
        return {};
    }
    std::vector<std::string> known{"len_of", "trace"};
    for (const KindForm& form : typedForms()) {
        for (const std::string& type : elementTypeNames()) {
            if (known.emplace_back(form.prefix + type) != text)
                continue;
            argument.kind = form.kind;
            argument.type = *parseElementType(type);
            return form.keys;
        }
    }
    node.fail(unknownNameMessage("argument kind", text, known));
}

std::size_t readArgumentIndex(const TomlNode& node, std::size_t argumentCount)
{
    const std::int64_t index = node.integer();
    if (index < 0 || std::cmp_greater_equal(index, argumentCount))
        node.fail(fmt::format("there is no argument {}: the bench has {}, counted from 0", index, argumentCount));
    return index;
}

ArgumentSpec readArgument(const TomlNode& table, std::size_t argumentCount)
{
    ArgumentSpec argument{.where = table.where()};
    const TomlNode kind = table.require("kind");
    std::vector<std::string> keys = readKind(kind, argument);
    keys.insert(keys.end(), {"kind", "name"});
    table.allowKeys(keys);

    argument.name = table.stringAt("name");
    argument.symbol = table.stringAt("symbol");
    argument.length = table.expressionAt("len");
    argument.fill = table.expressionAt("fill");
    argument.modulo = table.expressionAt("modulo");
    argument.generate = table.expressionAt("generate");
    argument.expectGenerated = table.expressionAt("expect_generated");
    if (const auto file = table.find("file"))
        argument.file = file->path();
    if (const auto expect = table.find("expect"))
        argument.expect = expect->path();
    if (argument.kind == ArgumentKind::Scalar)
        argument.value = table.require("value").expression();
    if (argument.kind == ArgumentKind::LengthOf)
        argument.lengthOf = readArgumentIndex(table.require("of"), argumentCount);

    const bool hasLength = argument.length || !argument.file.empty() || !argument.expect.empty();
    if (argument.isBuffer() && argument.kind != ArgumentKind::Trace && !hasLength)
        table.fail(fmt::format("an argument of kind '{}' needs 'len'", kind.string()));
    if (argument.fill.has_value() + argument.modulo.has_value() + argument.generate.has_value() +
            !argument.file.empty() >
        1)
        table.fail("an argument takes only one of 'fill', 'modulo', 'generate' and 'file'");
    return argument;
}

std::vector<std::string> launchKeysAnd(std::vector<std::string> keys)
{
    keys.insert(keys.end(), {"grid_x", "grid_y", "grid_z", "block_x", "block_y", "block_z", "cluster_x", "cluster_y",
                             "cluster_z", "shared_bytes", "pass"});
    return keys;
}

LaunchSpec readLaunch(const TomlNode& table, std::size_t argumentCount)
{
    const auto axes = [&table](const std::string& prefix) {
        return AxisExpressions{table.expressionAt(prefix + "_x"), table.expressionAt(prefix + "_y"),
                               table.expressionAt(prefix + "_z")};
    };
    LaunchSpec launch{.entry = table.stringAt("entry"),
                      .grid = axes("grid"),
                      .block = axes("block"),
                      .cluster = axes("cluster"),
                      .sharedBytes = table.expressionAt("shared_bytes"),
                      .where = table.where()};
    if (const auto passed = table.find("pass")) {
        launch.arguments.emplace();
        for (const TomlNode& index : passed->items())
            launch.arguments->push_back(readArgumentIndex(index, argumentCount));
    }
    return launch;
}

std::optional<double> readTolerance(const TomlNode& table, std::string_view key)
{
    const auto tolerance = table.find(key);
    if (tolerance && tolerance->number() < 0)
        tolerance->fail(fmt::format("'{}' cannot be negative", key));
    return tolerance ? std::optional(tolerance->number()) : std::nullopt;
}

} // namespace

BenchSpec readBench(const TomlNode& table)
{
    table.allowKeys(launchKeysAnd({"args", "then", "elements", "flops", "bytes", "warmup", "repeats"}));
    const std::vector<TomlNode> arguments = table.itemsAt("args");
    BenchSpec bench{.launch = readLaunch(table, arguments.size()),
                    .flops = table.expressionAt("flops"),
                    .bytes = table.expressionAt("bytes"),
                    .warmup = table.expressionAt("warmup"),
                    .repeats = table.expressionAt("repeats")};
    for (const TomlNode& argument : arguments)
        bench.arguments.push_back(readArgument(argument, arguments.size()));
    for (const ArgumentSpec& argument : bench.arguments) {
        if (argument.kind == ArgumentKind::LengthOf && !bench.arguments[argument.lengthOf].isBuffer())
            throw Error(fmt::format("argument {} is no buffer, so it has no length", argument.lengthOf),
                        argument.where);
    }
    for (const TomlNode& launch : table.itemsAt("then")) {
        launch.allowKeys(launchKeysAnd({"entry"})).require("entry");
        bench.then.push_back(readLaunch(launch, arguments.size()));
    }
    return bench;
}

ReferenceSpec readReference(const TomlNode& table, std::size_t argumentCount)
{
    table.allowKeys(launchKeysAnd({"entry", "source", "rtol", "atol"}));
    ReferenceSpec reference{.sources = readSources(table),
                            .relativeTolerance = readTolerance(table, "rtol"),
                            .absoluteTolerance = readTolerance(table, "atol")};
    const auto isTolerance = [](const TomlNode& member) { return member.key() == "rtol" || member.key() == "atol"; };
    if (!std::ranges::all_of(table.members(), isTolerance)) {
        table.require("entry");
        reference.launch = readLaunch(table, argumentCount);
    }
    return reference;
}

std::vector<std::filesystem::path> readSources(const TomlNode& table)
{
    const auto source = table.find("source");
    if (!source)
        return {};
    std::vector<std::filesystem::path> files;
    for (const TomlNode& item : source->isList() ? source->items() : std::vector{*source})
        files.push_back(item.path());
    return files;
}

} // namespace ks
