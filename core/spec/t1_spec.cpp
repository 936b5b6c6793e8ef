#include "core/spec/t1_spec.h"

#include "core/base/text.h"
#include "core/spec/t1_kernel.h"
#include "core/spec/t1_python.h"

#include <fmt/core.h>

#include <unordered_set>

namespace ks {
namespace {

/// Type is not read: real files hold floats under "int".
Dimension readParameter(const T1Node& parameter)
{
    const std::string name = parameter.require("Name").text();
    const T1Node& values = parameter.require("Values");
    Dimension dimension{.name = name, .role = defaultRole(name), .where = values.where()};
    if (values.kind == T1Node::Kind::List) {
        for (const T1Node& value : values.children)
            dimension.values.push_back(value.value());
    } else {
        dimension.values = parsePythonValues(values.text(), name, values.where());
    }
    // Lists that are added together often overlap.
    std::unordered_set<std::string> seen;
    std::erase_if(dimension.values, [&seen](const Value& value) { return !seen.insert(toLiteral(value)).second; });
    return dimension;
}

void readSpace(const T1Node& space, KernelSpec& spec)
{
    const std::vector<const T1Node*> parameters = space.itemsAt("TuningParameters");
    if (parameters.empty())
        space.fail("'ConfigurationSpace' has no 'TuningParameters'");
    checkDimensionCount(parameters.size(), space.where());
    for (const T1Node* parameter : parameters)
        spec.dimensions.push_back(readParameter(*parameter));

    // A condition's Parameters can disagree with its expression, which alone counts.
    for (const T1Node* condition : space.itemsAt("Conditions", "Constraints")) {
        const T1Node& text = condition->kind == T1Node::Kind::Object ? condition->require("Expression") : *condition;
        spec.constraints.push_back({Expression::parse(text.text(), Dialect::Python, text.where())});
    }
}

std::string kernelName(const T1Node* kernel, const std::filesystem::path& file)
{
    const T1Node* name = kernel && kernel->kind == T1Node::Kind::Object ? kernel->find("KernelName") : nullptr;
    const std::string text = name && name->kind == T1Node::Kind::Scalar ? name->text() : "";
    return text.empty() || hasControlCharacter(text) ? file.stem().string() : text;
}

/// Takes each part that is sound, so that a file with odd arguments still shows its blocks and still compiles.
void readKernel(const T1Node& kernel, KernelSpec& spec)
{
    for (const auto readPart : {readT1Source, readT1Launch, readT1Arguments}) {
        try {
            KernelSpec extended = spec;
            readPart(kernel, extended);
            finishSpec(extended);
            spec = std::move(extended);
        } catch (const Error& error) {
            if (spec.whyNotRunnable.empty())
                spec.whyNotRunnable =
                    fmt::format("the kernel cannot run: line {}: {}", error.where().line, error.cause());
        }
    }
}

} // namespace

KernelSpec parseT1Spec(std::string_view text, const std::filesystem::path& file)
{
    const T1Node root = T1Node::parse(text, file);
    const T1Node* space = root.find("ConfigurationSpace");
    if (!space)
        root.fail("this is no T1 input: it has no 'ConfigurationSpace'");
    const T1Node* kernel = root.find("KernelSpecification");

    KernelSpec spec{.origin = SpecOrigin::T1, .file = file, .name = kernelName(kernel, file)};
    spec.bench.launch.where = (kernel ? *kernel : root).where();
    readSpace(*space, spec);
    finishSpec(spec);
    if (kernel)
        readKernel(*kernel, spec);
    else
        spec.whyNotRunnable = "the kernel cannot run: the file has no 'KernelSpecification'";
    return spec;
}

} // namespace ks
