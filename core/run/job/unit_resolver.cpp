#include "core/run/job/unit_resolver.h"

#include "core/base/text.h"
#include "core/measure/source_text.h"
#include "core/run/job/compile_command.h"
#include "core/run/job/entry_name.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace ks {
namespace fs = std::filesystem;
namespace {

fs::path requireSource(const KernelSpec& spec, std::string_view backEnd, UnitKind kind)
{
    const bool isApart = kind == UnitKind::Reference && !spec.reference.sources.empty();
    const std::vector<fs::path>& sources = isApart ? spec.reference.sources : spec.sources;
    if (const auto source = sourceFor(backEnd, sources, spec))
        return *source;
    if (!spec.whyNotRunnable.empty())
        throw Error(spec.whyNotRunnable, {spec.file});
    if (sources.empty())
        throw Error(R"(the spec names no source to compile; add source = "kernel.cu" to [kernel])", {spec.file});
    throw Error(fmt::format("[{}] has no source for {}", isApart ? "reference" : "kernel",
                            backEnd == "cuda" ? "CUDA, a .cu or .ptx file" : "OpenCL, a .cl file"),
                {spec.file});
}

std::vector<LaunchSpec> launchesOf(const KernelSpec& spec, UnitKind kind)
{
    if (kind == UnitKind::Reference)
        return {spec.reference.launch.value()};
    std::vector<LaunchSpec> launches{spec.bench.launch};
    launches.insert(launches.end(), spec.bench.then.begin(), spec.bench.then.end());
    return launches;
}

/// What an entry takes is a template parameter in the source, which a macro of that name would break.
std::set<std::string> namesInEntries(const KernelSpec& spec)
{
    std::vector<LaunchSpec> launches = launchesOf(spec, UnitKind::Kernel);
    if (spec.reference.launch)
        launches.push_back(*spec.reference.launch);
    std::set<std::string> names;
    for (const LaunchSpec& launch : launches) {
        for (const Expression& placeholder : placeholdersOf(launch)) {
            spec.scope.bind(placeholder);
            std::ranges::copy(placeholder.names(), std::inserter(names, names.end()));
        }
    }
    return names;
}

/// Macros that the source never names are left out, so that configs which differ only in them share a compile.
std::vector<NamedExpression> macrosOf(const KernelSpec& spec, const SourceTree& sources)
{
    const std::set<std::string> inEntries = namesInEntries(spec);
    std::vector<NamedExpression> macros;
    for (const Dimension& dimension : spec.dimensions) {
        const std::string& name = dimension.name;
        const bool isRedefined = std::ranges::count(spec.defines, name, &NamedExpression::name) > 0;
        if (dimension.macro && sources.names().contains(name) && !inEntries.contains(name) && !isRedefined)
            macros.push_back({name, Expression::parse(name, Dialect::Toml, dimension.where)});
    }
    std::ranges::copy_if(spec.defines, std::back_inserter(macros), [&sources](const NamedExpression& define) {
        return sources.names().contains(define.name) || sources.pastesNames() || define.name == "NDEBUG";
    });
    return macros;
}

Macro toMacro(const std::string& name, const Value& value, const SourceLocation& where)
{
    const std::string text = macroText(value);
    if (hasControlCharacter(text) || text.ends_with('\\') || text.find("/*") != text.npos)
        throw Error(fmt::format("the value of the macro '{}' would run on past its line", name), where);
    return {name, text};
}

} // namespace

std::vector<std::string> backEndsOf(const KernelSpec& spec)
{
    std::vector<std::string> backEnds{"cuda", "opencl"};
    std::erase_if(backEnds, [&spec](const std::string& backEnd) { return !sourceFor(backEnd, spec.sources, spec); });
    return backEnds;
}

std::vector<fs::path> filesOf(const KernelSpec& spec)
{
    std::set<fs::path> files;
    FileSnapshot snapshot;
    for (const std::vector<fs::path>* sources : {&spec.sources, &spec.reference.sources}) {
        for (const fs::path& source : *sources) {
            try {
                const SourceTree tree(source, spec, snapshot);
                files.insert(tree.paths().begin(), tree.paths().end());
                files.insert(tree.missingPaths().begin(), tree.missingPaths().end());
            } catch (const Error&) {
                files.insert(source);
            }
        }
    }
    for (const ArgumentSpec& argument : spec.bench.arguments)
        files.insert({argument.file, argument.expect});
    files.erase(fs::path());
    return {files.begin(), files.end()};
}

UnitResolver::UnitResolver(std::shared_ptr<const KernelSpec> spec, std::string_view backEnd,
                           const std::shared_ptr<FileSnapshot>& files, UnitKind kind)
    : m_spec(std::move(spec)),
      m_sources(std::make_shared<SourceTree>(requireSource(*m_spec, backEnd, kind), *m_spec, *files)),
      m_launches(launchesOf(*m_spec, kind)), m_macros(macrosOf(*m_spec, *m_sources))
{
    if (m_sources->commonUnit().language == Language::OpenCl)
        return;
    for (const ArgumentSpec& argument : m_spec->bench.arguments) {
        // A reference in a file of its own need not declare all of the kernel's variables.
        if (!argument.symbol.empty() && (kind == UnitKind::Kernel || m_sources->mentions(argument.symbol)))
            m_symbols.push_back(argument.symbol);
    }
}

CompileUnit UnitResolver::unit(const Config& config, Tracing tracing) const
{
    const ConfigEvaluator evaluator(*m_spec, config);
    CompileUnit unit = m_sources->commonUnit();
    unit.symbols = m_symbols;
    for (const auto& [name, expression] : m_macros) {
        Macro& macro = unit.macros.emplace_back(toMacro(name, evaluator.value(expression), expression.where()));
        macro.isHiddenFromHeaders = !m_sources->undefines(name);
    }
    // Our own headers use ordinary words such as `width` and `tile`, which users give to their dimensions too.
    for (SourceFile& file : unit.files) {
        if (file.name.starts_with("kernelscope/") && file.includes.empty())
            file.text = Blob(hiddenFromMacros(unit.macros, fmt::format("#line 1\n{}", file.text.bytes())));
    }
    if (m_sources->includesTileHeader()) {
        for (const auto& [name, value] : kernelPlan(*m_spec, config, tracing).macros)
            unit.macros.push_back({name, toText(value)});
    }
    for (const LaunchSpec& launch : m_launches) {
        if (std::string entry = entryName(launch, evaluator); std::ranges::count(unit.entries, entry) == 0)
            unit.entries.push_back(std::move(entry));
    }
    return unit;
}

std::string UnitResolver::compileCommand(const Config& config, int capability) const
{
    return compileCommandOf(unit(config), *m_sources, capability);
}

} // namespace ks
