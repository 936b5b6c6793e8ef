#include "core/spec/t1_kernel.h"

#include "core/base/text.h"
#include "core/spec/t1_python.h"

#include <fmt/format.h>

namespace ks {
namespace {

constexpr std::array axisNames{"X", "Y", "Z"};

std::string grouped(const Expression& expression)
{
    const std::string& text = expression.text();
    return isIdentifier(text) || Count::parse(text) ? text : "(" + text + ")";
}

Expression dividedUp(std::string_view dividend, std::string_view divisor, const SourceLocation& where)
{
    const std::string text =
        divisor == "1" ? std::string(dividend) : fmt::format("ceil_div({}, {})", dividend, divisor);
    return Expression::parse(text, Dialect::Python, where);
}

void readKernelTunerLaunch(const T1Node& kernel, const std::vector<const T1Node*>& problemSize, KernelSpec& spec)
{
    const SourceLocation where = kernel.where();
    if (problemSize.size() > axisNames.size())
        problemSize.back()->fail("'ProblemSize' has more than three axes");
    spec.defines.push_back({"kernel_tuner", Expression::literal(std::int64_t{1}, where)});

    for (std::size_t axis = 0; axis < axisNames.size(); ++axis) {
        const std::string blockName = fmt::format("block_size_{}", "xyz"[axis]);
        const bool isTuned = spec.dimensionIndex(blockName).has_value();
        const Expression block = Expression::parse(isTuned     ? blockName
                                                   : axis == 0 ? "256"
                                                               : "1",
                                                   Dialect::Python, where);
        if (!isTuned)
            spec.defines.push_back({blockName, block});

        std::vector<std::string> divisors;
        for (const T1Node* term : kernel.itemsAt(std::string("GridDiv") + axisNames[axis]))
            divisors.push_back(grouped(term->text() == blockName ? block : readT1Size(*term, spec)));
        if (divisors.empty())
            divisors.push_back(isTuned ? blockName : "1");

        Expression grid = Expression::literal(std::int64_t{1}, where);
        if (axis < problemSize.size()) {
            const T1Node& size = *problemSize[axis];
            if (!std::holds_alternative<std::int64_t>(size.value()))
                spec.derived.push_back({problemSizeName(axis), readT1Size(size, spec)});
            else
                spec.constants.push_back({problemSizeName(axis), size.value()});
            grid = dividedUp(problemSizeName(axis), fmt::to_string(fmt::join(divisors, " * ")), where);
        }
        spec.defines.push_back({fmt::format("grid_size_{}", "xyz"[axis]), grid});
        spec.bench.launch.grid[axis] = grid;
        spec.bench.launch.block[axis] = block;
    }
}

void readStatedLaunch(const T1Node& kernel, KernelSpec& spec)
{
    const std::string sizeType = kernel.wordAt("GlobalSizeType");
    const bool countsThreads = (sizeType.empty() ? kernel.wordAt("Language") : sizeType) == "opencl";
    const auto sizeAlong = [&spec](const T1Node& sizes, std::size_t axis) {
        const T1Node* size = sizes.find(axisNames[axis]);
        return size ? readT1Size(*size, spec) : Expression::literal(std::int64_t{1}, sizes.where());
    };
    for (std::size_t axis = 0; axis < axisNames.size(); ++axis) {
        const Expression local = sizeAlong(kernel.require("LocalSize", "blockSize"), axis);
        const Expression global = sizeAlong(kernel.require("GlobalSize", "gridSize"), axis);
        spec.bench.launch.block[axis] = local;
        spec.bench.launch.grid[axis] = dividedUp(global.text(), countsThreads ? local.text() : "1", global.where());
    }
}

} // namespace

Expression readT1Expression(const T1Node& node, const KernelSpec& spec)
{
    if (const auto* text = std::get_if<std::string>(&node.value()))
        return parsePythonSize(*text, spec, node.where());
    return Expression::literal(node.value(), node.where());
}

Expression readT1Size(const T1Node& node, const KernelSpec& spec)
{
    return withoutFraction(readT1Expression(node, spec));
}

std::filesystem::path readT1Path(const T1Node& node, const KernelSpec& spec)
{
    const std::filesystem::path folder = std::filesystem::absolute(spec.file).parent_path();
    const std::filesystem::path beside = (folder / node.text()).lexically_normal();
    const std::filesystem::path above = (folder / ".." / node.text()).lexically_normal();
    std::error_code unreadable;
    return !exists(beside, unreadable) && exists(above, unreadable) ? above : beside;
}

void readT1Source(const T1Node& kernel, KernelSpec& spec)
{
    const T1Node& language = kernel.require("Language");
    spec.language = kernel.wordAt("Language");
    if (spec.language != "cuda" && spec.language != "opencl")
        language.fail(fmt::format("the language is '{}', and only CUDA and OpenCL run", language.text()));
    spec.sources = {readT1Path(kernel.require("KernelFile"), spec)};

    const T1Node& name = kernel.require("KernelName");
    spec.bench.launch.entry = entryFromKernelName(name.text(), spec);
    // In T1 a parameter that the kernel's name uses is a macro all the same.
    for (const Dimension& dimension : spec.dimensions) {
        if (spec.bench.launch.entry.find("{" + dimension.name + "}") != std::string::npos)
            spec.defines.push_back({dimension.name, Expression::parse(dimension.name, Dialect::Python, name.where())});
    }
    for (const T1Node* item : kernel.itemsAt("CompilerOptions")) {
        const std::string option = item->text();
        if (!option.empty() && !(spec.language == "opencl" && option.starts_with("-std=c++")))
            spec.options.push_back(option);
    }
}

void readT1Launch(const T1Node& kernel, KernelSpec& spec)
{
    if (const auto problemSize = kernel.itemsAt("ProblemSize"); !problemSize.empty())
        readKernelTunerLaunch(kernel, problemSize, spec);
    else
        readStatedLaunch(kernel, spec);
    const T1Node* shared = kernel.find("SharedMemory");
    if (shared && shared->text() != "0" && spec.language == "cuda")
        spec.bench.launch.sharedBytes = readT1Size(*shared, spec);
}

} // namespace ks
