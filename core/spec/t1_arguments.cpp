#include "core/spec/source_types.h"
#include "core/spec/t1_kernel.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

VectorType readType(const T1Node& argument, const KernelSpec& spec)
{
    const T1Node& node = argument.require("Type");
    // T1's int8 is C's int8_t, not OpenCL's vector.
    for (const char* ending : {"_t", ""}) {
        if (const auto type = parseTypeName(argument.wordAt("Type") + ending, spec.language == "opencl"))
            return *type;
    }
    node.fail(fmt::format("an argument of type '{}' cannot be made", node.text()));
}

Expression times(const Expression& size, std::size_t factor)
{
    return factor == 1
               ? size
               : Expression::parse(fmt::format("({}) * {}", size.text(), factor), Dialect::Python, size.where());
}

/// What FillType says that a buffer holds. With none of the three, its values are random.
struct Contents {
    std::optional<Expression> constant;
    std::optional<Expression> generator;
    std::filesystem::path file;
};

Contents readContents(const T1Node& argument, const KernelSpec& spec)
{
    const std::string fillType = argument.wordAt("FillType");
    if (fillType == "constant" || (fillType.empty() && argument.find("FillValue")))
        return {.constant = readT1Expression(argument.require("FillValue"), spec)};
    if (fillType == "generator")
        return {.generator = readT1Expression(argument.require("DataSource"), spec)};
    if (fillType == "binaryraw")
        return {.file = readT1Path(argument.require("DataSource"), spec)};
    if (fillType.empty() || fillType == "random" || fillType == "uninitialized")
        return {};
    const T1Node& node = argument.require("FillType");
    node.fail(
        fmt::format("a buffer cannot be filled by '{}'; Constant, Random, Generator and BinaryRaw can", node.text()));
}

void readBuffer(const T1Node& node, const KernelSpec& spec, ArgumentSpec& argument)
{
    const Contents contents = readContents(node, spec);
    argument.fill = contents.constant;
    argument.generate = contents.generator;
    argument.file = contents.file;

    const std::string access = node.wordAt("AccessType");
    argument.kind = ArgumentKind::InOut;
    if (access == "readonly")
        argument.kind = ArgumentKind::In;
    else if (access == "writeonly" && !contents.generator && contents.file.empty())
        argument.kind = ArgumentKind::Out;

    const T1Node* bound = node.wordAt("FillType") == "random" ? node.find("FillValue") : nullptr;
    const double most = bound ? toNumber(bound->value()).value_or(0) : 0;
    if (!isFloat(argument.type) && argument.kind != ArgumentKind::Out && most >= 1 && most < 0x1p62)
        argument.modulo = Expression::literal(static_cast<std::int64_t>(most), bound->where());
}

void readArgument(const T1Node& node, KernelSpec& spec)
{
    const auto [type, lanes] = readType(node, spec);
    const T1Node* name = node.find("Name");
    ArgumentSpec argument{.type = type, .name = name ? name->text() : "", .where = node.where()};
    const std::string memory = node.wordAt("MemoryType");
    const T1Node* size = node.find("Size", "length");

    if (memory == "scalar" || (memory.empty() && !size)) {
        if (lanes > 1)
            node.fail("a vector cannot be passed by value");
        argument.value = readT1Expression(node.require("FillValue", "value"), spec);
        spec.bench.arguments.push_back(argument);
        return;
    }

    const bool isSymbol = memory == "symbol";
    argument.length = times(isSymbol && !size ? Expression::literal(std::int64_t{1})
                                              : readT1Size(node.require("Size", "length"), spec),
                            lanes);
    if (memory == "local") {
        if (spec.bench.launch.sharedBytes)
            node.fail("a launch takes only one block of dynamic shared memory");
        spec.bench.launch.sharedBytes = times(*argument.length, sizeOf(type));
        return;
    }
    readBuffer(node, spec, argument);
    if (!isSymbol)
        spec.bench.arguments.push_back(argument);
    // Kernel Tuner passes such a buffer, and also copies it to the __constant__ variable of its name.
    if (isSymbol || (node.wordAt("MemType") == "constant" && spec.language == "cuda")) {
        argument.kind = ArgumentKind::In;
        argument.symbol = node.require("Name").text();
        spec.bench.arguments.push_back(argument);
    }
}

void readExpectation(const T1Node& node, KernelSpec& spec)
{
    const T1Node& targetName = node.require("TargetName");
    const auto target = std::ranges::find(spec.bench.arguments, targetName.text(), &ArgumentSpec::name);
    if (target == spec.bench.arguments.end() || !target->isBuffer())
        targetName.fail(fmt::format("no buffer is named '{}'", targetName.text()));
    if (target->kind == ArgumentKind::In)
        target->kind = ArgumentKind::InOut;

    const Contents contents = readContents(node, spec);
    target->expectGenerated = contents.constant ? contents.constant : contents.generator;
    target->expect = contents.file;
    if (!target->expectGenerated && target->expect.empty())
        node.fail("expected values cannot be random");

    const T1Node* threshold = node.find("ValidationThreshold");
    const double allowed = threshold ? toNumber(threshold->value()).value_or(-1) : 0;
    if (allowed < 0)
        threshold->fail("'ValidationThreshold' must be a number that is not negative");
    if (threshold) {
        // One pair of tolerances serves all outputs, so the strictest holds.
        const bool isRelative = node.wordAt("ValidationMethod") == "sidebysiderelativecomparison";
        std::optional<double>& stated =
            isRelative ? spec.reference.relativeTolerance : spec.reference.absoluteTolerance;
        stated = std::min(allowed, stated.value_or(allowed));
    }
}

} // namespace

void readT1Arguments(const T1Node& kernel, KernelSpec& spec)
{
    for (const T1Node* argument : kernel.itemsAt("Arguments"))
        readArgument(*argument, spec);
    for (const T1Node* expectation : kernel.itemsAt("ReferenceArguments"))
        readExpectation(*expectation, spec);
    if (spec.reference.absoluteTolerance && !spec.reference.relativeTolerance)
        spec.reference.relativeTolerance = 0;
}

} // namespace ks
