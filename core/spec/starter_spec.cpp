#include "core/spec/starter_spec.h"

#include "core/base/text.h"
#include "core/spec/starter_macros.h"
#include "core/spec/starter_signature.h"
#include "core/spec/toml_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

namespace ks {
namespace fs = std::filesystem;
namespace {

/// A source with the quoted headers that lie where it says.
class SourceWithHeaders {
public:
    explicit SourceWithHeaders(const fs::path& source) { read(source); }

    const std::vector<SourcePiece>& pieces() const { return m_pieces; }

private:
    void read(const fs::path& file)
    {
        std::error_code problem;
        if (!m_read.insert(fs::weakly_canonical(file, problem)).second)
            return;
        const SourceOutline outline = outlineSource(m_texts.emplace_back(readSourceFile(file)));
        for (const SourcePiece& piece : outline.pieces) {
            m_pieces.push_back(piece);
            const std::string_view name = piece.directive() == "include" ? piece.tokens.back().text : "";
            if (name.size() < 3 || name[0] != '"')
                continue;
            if (const fs::path header = file.parent_path() / name.substr(1, name.size() - 2);
                is_regular_file(header, problem))
                read(header);
        }
    }

    std::set<fs::path> m_read;
    std::deque<std::string> m_texts;
    std::vector<SourcePiece> m_pieces;
};

bool mentionsAny(std::string_view name, std::initializer_list<std::string_view> parts)
{
    return std::ranges::any_of(
        parts, [lower = lowerCase(name)](std::string_view part) { return lower.find(part) != lower.npos; });
}

bool looksLikeReference(const KernelSignature& kernel)
{
    return mentionsAny(kernel.name, {"naive", "reference", "baseline", "_ref"});
}

const KernelSignature& chooseKernel(const std::vector<KernelSignature>& kernels, const StarterRequest& request)
{
    if (kernels.empty())
        throw Error("no __global__ or __kernel function is defined here", {request.source});
    std::vector<std::string> names;
    for (const KernelSignature& kernel : kernels) {
        if (request.kernel.empty() ? !looksLikeReference(kernel) : request.kernel == kernel.name)
            return kernel;
        names.push_back(kernel.name);
    }
    if (!request.kernel.empty())
        throw Error(unknownNameMessage("kernel", request.kernel, names), {request.source});
    return kernels.front();
}

class StarterWriter {
public:
    StarterWriter(const KernelSignature& kernel, SourceMacros macros) : m_kernel(kernel), m_macros(std::move(macros))
    {
        for (const TemplateParameter& parameter : kernel.templateParameters) {
            const Value stated = parseValue(parameter.defaultValue);
            const auto* number = std::get_if<std::int64_t>(&stated);
            if (parameter.kind == TemplateParameter::Kind::Integer)
                m_macros.tunable.push_back({parameter.name, number ? std::optional(*number) : std::nullopt});
        }
        for (const KernelParameter& parameter : kernel.parameters) {
            if (isSize(parameter))
                m_sizes.push_back(parameter.name);
        }
        if (m_sizes.empty())
            m_sizes.emplace_back("problem_size");

        const SourceTokens body = kernel.body;
        const bool usesY = hasPhrase(body, {"threadIdx", ".", "y"}) || hasPhrase(body, {"get_global_id", "(", "1"}) ||
                           hasPhrase(body, {"get_local_id", "(", "1"});
        for (const char axis : std::string_view(usesY ? "xy" : "x"))
            m_block.push_back(blockNameAlong(axis));
    }

    std::string text(const std::string& source, const KernelSignature* reference) const
    {
        return fmt::format("# A starter spec for {0}. Its values, sizes and launch are guesses: check them first.\n\n"
                           "[kernel]\nname = {1}\nentry = {2}\nsource = {3}\n\n{4}\n{5}\n{6}\n{7}",
                           m_kernel.name, tomlString(m_kernel.name), tomlString(entry()), tomlString(source),
                           constants(), dimensions(), bench(), referenceAdvice(reference));
    }

private:
    static bool isSize(const KernelParameter& parameter)
    {
        return parameter.kind == ArgumentKind::Scalar && parameter.type && !isFloat(parameter.type->element) &&
               sizeOf(parameter.type->element) >= 4 && !parseTypeName(parameter.name, false) &&
               isIdentifier(parameter.name);
    }

    /// A macro named like a block's size, else one that steps from block to block, else a new dimension.
    std::string blockNameAlong(char axis)
    {
        const std::string letter(1, axis);
        const auto isNamedSo = [axis](const TunableMacro& macro) {
            const std::string name = lowerCase(macro.name);
            return mentionsAny(name, {"block", "threads", "local_size", "group_size"}) &&
                   !mentionsAny(name, {"per_sm"}) && !macro.isSwitch && !name.ends_with(axis == 'x' ? "_y" : "_x") &&
                   !name.ends_with("_z");
        };
        const auto stepsBlocks = [&](const TunableMacro& macro) {
            return hasPhrase(m_kernel.body, {"blockIdx", ".", letter, "*", macro.name, "+", "threadIdx"}) ||
                   hasPhrase(m_kernel.body, {"get_group_id", "(", axis == 'x' ? "0" : "1", ")", "*", macro.name, "+"});
        };
        auto found = std::ranges::find_if(m_macros.tunable, stepsBlocks);
        if (found == m_macros.tunable.end())
            found = std::ranges::find_if(m_macros.tunable, isNamedSo);
        return found == m_macros.tunable.end() ? m_macros.tunable.emplace_back("block_" + letter).name : found->name;
    }

    std::string entry() const
    {
        std::vector<std::string> arguments;
        arguments.reserve(m_kernel.templateParameters.size());
        for (const TemplateParameter& parameter : m_kernel.templateParameters)
            arguments.push_back(parameter.kind == TemplateParameter::Kind::Type ? "float" : "{" + parameter.name + "}");
        return m_kernel.qualifiedName + (arguments.empty() ? "" : fmt::format("<{}>", fmt::join(arguments, ", ")));
    }

    std::string constants() const
    {
        std::string text = "[constants]\n";
        for (const std::string& size : m_sizes)
            text += fmt::format("{} = {}\n", size, isFlat() ? 1 << 20 : 512);
        return text;
    }

    bool isFlat() const { return m_sizes.size() == 1 && m_block.size() == 1; }
    const std::string& sizeAlong(std::size_t axis) const { return m_sizes[std::min(axis, m_sizes.size() - 1)]; }

    std::string valuesOf(const TunableMacro& macro) const
    {
        const std::int64_t stated = macro.defaultValue.value_or(0);
        if (stated > 1 && stated < INT32_MAX)
            return fmt::format("{}, {}, {}", stated / 2, stated, stated * 2);
        if (std::ranges::count(m_block, macro.name) > 0)
            return m_block.size() == 1 ? "64, 128, 256, 512" : "8, 16, 32";
        return macro.isSwitch || macro.defaultValue == 0 ? "0, 1" : "1, 2, 4, 8";
    }

    std::string dimensions() const
    {
        std::string text;
        for (const TunableMacro& macro : m_macros.tunable)
            text += fmt::format("[dims.{}]\nvalues = [{}]\n", macro.name, valuesOf(macro));
        for (const TemplateParameter& parameter : m_kernel.templateParameters) {
            if (parameter.kind == TemplateParameter::Kind::Boolean)
                text += fmt::format("[dims.{}]\nvalues = [false, true]\n", parameter.name);
        }
        if (!m_macros.fixed.empty())
            text += fmt::format("# To tune {}, put #ifndef around the #define and add a dimension.\n",
                                fmt::join(m_macros.fixed, " or "));
        return text + "\n[constraints]\nexprs = [\"block_threads <= 1024\"]\n";
    }

    std::string launch() const
    {
        std::string text;
        for (std::size_t axis = 0; axis < m_block.size(); ++axis) {
            const char letter = "xy"[axis];
            text += fmt::format("grid_{} = \"ceil_div({}, {})\"\n", letter, sizeAlong(axis), m_block[axis]);
            if (m_block[axis] != fmt::format("block_{}", letter))
                text += fmt::format("block_{} = \"{}\"\n", letter, m_block[axis]);
        }
        if (hasPhrase(m_kernel.body, {"extern", "__shared__"}) ||
            std::ranges::any_of(m_kernel.parameters, &KernelParameter::isLocal))
            text += "shared_bytes = \"8 * block_threads\"\n";
        return text;
    }

    std::string argument(const KernelParameter& parameter) const
    {
        const auto [element, lanes] = parameter.type.value_or(VectorType());
        std::string fields = fmt::format("kind = \"{}\"", kindName(parameter.kind, element));
        if (parameter.kind == ArgumentKind::Scalar) {
            fields += ", value = " + (isSize(parameter) ? tomlString(parameter.name) : isFloat(element) ? "1.0" : "1");
        } else if (parameter.kind != ArgumentKind::Trace) {
            fields += fmt::format(", len = \"{}{}{}\"", sizeAlong(0), isFlat() ? "" : " * " + sizeAlong(1),
                                  lanes == 1 ? "" : fmt::format(" * {}", lanes));
        }
        const bool isKnown = parameter.type || parameter.kind == ArgumentKind::Trace;
        return fmt::format("  {{ name = {}, {} }},{}\n", tomlString(parameter.name), fields,
                           isKnown ? "" : "   # of a type that init does not know");
    }

    std::string bench() const
    {
        std::string text = "[bench]\n" + launch() + "args = [\n";
        for (const KernelParameter& parameter : m_kernel.parameters)
            text += parameter.isLocal ? "" : argument(parameter);
        return text + "]\n";
    }

    std::string referenceAdvice(const KernelSignature* reference) const
    {
        return fmt::format(
            "# With a plain kernel that takes the same arguments, every config's outputs are checked.\n"
            "# [reference]\n# entry = {}\n# grid_x = \"ceil_div({}, 16)\"\n# block_x = 16\n{}",
            tomlString(reference ? reference->qualifiedName : m_kernel.name + "_naive"), sizeAlong(0),
            m_block.size() == 1 ? "" : fmt::format("# grid_y = \"ceil_div({}, 16)\"\n# block_y = 16\n", sizeAlong(1)));
    }

    const KernelSignature& m_kernel;
    SourceMacros m_macros;
    std::vector<std::string> m_sizes;
    std::vector<std::string> m_block; ///< The dimension that gives the block along x, and perhaps along y.
};

} // namespace

fs::path writeStarterSpec(const StarterRequest& request)
{
    const fs::path ending = request.source.extension();
    if (ending != ".cu" && ending != ".cl")
        throw Error("a starter spec is made from a .cu or .cl file", {request.source});
    const SourceWithHeaders source(request.source);
    const std::vector<KernelSignature> kernels = findKernels(source.pieces(), ending == ".cl");
    const KernelSignature& kernel = chooseKernel(kernels, request);
    const auto reference = std::ranges::find_if(
        kernels, [&kernel](const KernelSignature& other) { return &other != &kernel && looksLikeReference(other); });

    fs::path output = request.output.empty() ? request.source.parent_path() : request.output;
    if (std::error_code missing; request.output.empty() || is_directory(output, missing))
        output /= "kernel.toml";
    const std::string text = StarterWriter(kernel, findMacros(source.pieces()))
                                 .text(fs::proximate(request.source, fs::absolute(output).parent_path()),
                                       reference == kernels.end() ? nullptr : &*reference);
    writeNewFile(output, text);
    return output;
}

} // namespace ks
