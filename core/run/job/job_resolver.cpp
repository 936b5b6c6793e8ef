#include "core/run/job/job_resolver.h"

#include "core/base/text.h"
#include "core/run/job/entry_name.h"
#include "core/run/job/job_inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace ks {
namespace {

std::shared_ptr<const KernelSpec> runnable(std::shared_ptr<const KernelSpec> spec)
{
    if (!spec->whyNotRunnable.empty())
        throw Error(spec->whyNotRunnable, {spec->file});
    return spec;
}

Dim3 evaluateAxes(std::string_view what, const AxisExpressions& axes, const ConfigEvaluator& evaluator)
{
    Dim3 sizes{1, 1, 1};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        if (axes[axis])
            sizes[axis] = countAtLeast(1, fmt::format("{}_{}", what, "xyz"[axis]), *axes[axis], evaluator);
    }
    return sizes;
}

Launch resolveLaunch(const LaunchSpec& spec, const ConfigEvaluator& evaluator, const ResolvedArguments& arguments)
{
    Launch launch{.entry = entryName(spec, evaluator),
                  .grid = evaluateAxes("grid", spec.grid, evaluator),
                  .block = evaluateAxes("block", spec.block, evaluator),
                  .cluster = evaluateAxes("cluster", spec.cluster, evaluator)};
    if (spec.sharedBytes)
        launch.sharedBytes = countAtLeast(0, "shared_bytes", *spec.sharedBytes, evaluator);

    std::vector<std::size_t> all(arguments.passed.size());
    std::iota(all.begin(), all.end(), 0);
    for (const std::size_t index : spec.arguments.value_or(all)) {
        if (const std::optional<Argument>& passed = arguments.passed[index])
            launch.arguments.push_back(*passed);
    }
    return launch;
}

Sampling resolveSampling(const BenchSpec& bench, const ConfigEvaluator& evaluator)
{
    Sampling sampling;
    if (bench.warmup)
        sampling.warmup = countAtLeast(0, "warmup", *bench.warmup, evaluator);
    if (bench.repeats)
        sampling.repeats = countAtLeast(1, "repeats", *bench.repeats, evaluator);
    return sampling;
}

std::string idleAdvice(const Dimension& dimension, const SourceTree& sources)
{
    const std::string& file = sources.commonUnit().files.front().name;
    if (!dimension.macro)
        return "it says macro = false, and nothing else uses it";
    for (const std::string_view name : sources.names()) {
        if (name != dimension.name && lowerCase(name) == lowerCase(dimension.name))
            return fmt::format("{} says '{}'", file, name);
    }
    return fmt::format("name it in {}, use it in the entry or in [bench], or leave it one value", file);
}

} // namespace

JobResolver::JobResolver(std::shared_ptr<const KernelSpec> spec, std::string_view backEnd,
                         const std::shared_ptr<FileSnapshot>& files)
    : m_spec(runnable(std::move(spec))), m_units(m_spec, backEnd, files),
      m_arguments(m_spec, m_units.sources().commonUnit().language, *files)
{
    std::string version = versionTextOf(*m_spec, m_units) + m_arguments.fileHashes();
    if (m_spec->reference.launch) {
        m_referenceUnits.emplace(m_spec, backEnd, files, UnitKind::Reference);
        m_referenceNames = m_referenceUnits->sources().namesReachedFrom(m_spec->reference.launch->entry);
        version += versionTextOf(*m_spec, *m_referenceUnits);
    }
    m_sourceHash = sha256Hex(version);
}

void JobResolver::refuseIdleDimensions() const
{
    if (m_spec->origin != SpecOrigin::Toml)
        return;
    std::vector<bool> isRead(m_spec->dimensions.size());
    for (const Expression& input : inputsOf(*m_spec, m_units)) {
        const Formula formula = m_spec->scope.bind(input);
        for (const std::size_t dimension : formula.variables())
            isRead[dimension] = true;
    }
    for (std::size_t index = 0; index < isRead.size(); ++index) {
        const Dimension& dimension = m_spec->dimensions[index];
        if (isRead[index] || dimension.values.size() == 1)
            continue;
        throw Error(fmt::format("the dimension '{}' reaches neither the code, the launch nor the arguments, so all "
                                "its values would time the same thing; {}",
                                dimension.name, idleAdvice(dimension, m_units.sources())),
                    dimension.where);
    }
}

Job JobResolver::job(const Config& config, Tracing tracing) const
{
    const ConfigEvaluator evaluator(*m_spec, config);
    std::optional<KernelPlan> plan;
    if (m_spec->tiling || tracing == Tracing::On)
        plan = kernelPlan(*m_spec, config, tracing);
    ResolvedArguments arguments = m_arguments.resolve(evaluator, plan ? plan->traceBytes : idleTraceBytes);

    Job job{.kernel = {m_units.unit(config, tracing)},
            .tolerances = {m_spec->reference.relativeTolerance, m_spec->reference.absoluteTolerance},
            .sampling = resolveSampling(m_spec->bench, evaluator)};
    for (const LaunchSpec& launch : m_units.launches())
        job.kernel.launches.push_back(resolveLaunch(launch, evaluator, arguments));
    Launch& first = job.kernel.launches.front();
    const auto [blockX, blockY, blockZ] = blockOf(*m_spec);
    first.block = evaluateAxes("block", {blockX, blockY, blockZ}, evaluator);
    if (plan)
        first.grid = plan->grid;

    if (m_referenceUnits) {
        job.reference = {m_referenceUnits->unit(config),
                         {resolveLaunch(*m_spec->reference.launch, evaluator, arguments)}};
        std::vector<Macro> reached = reachedByReference(job.reference->unit.macros);
        job.sharedMacro = sharedMacroAmong(reached);
        job.referenceKey = referenceKeyOf(*job.reference, std::move(reached));
    }
    job.buffers = std::move(arguments.buffers);
    return job;
}

/// The reference is compiled with the config's macros, since its source may hold the tuned kernel too. These are the
/// ones that can bear on it.
std::vector<Macro> JobResolver::reachedByReference(std::vector<Macro> macros) const
{
    const SourceTree& sources = m_referenceUnits->sources();
    std::optional<NameSet> names = m_referenceNames;
    const auto leadsFurther = [&](const Macro& macro) {
        return names->contains(macro.name) &&
               std::ranges::any_of(tokenizeSource(macro.value), [&](const SourceToken& token) {
                   return sources.names().contains(token.text) && !names->contains(token.text);
               });
    };
    // A macro's value may name more code.
    std::string roots = m_spec->reference.launch->entry;
    for (std::size_t round = 0; names && round < macros.size(); ++round) {
        const auto further = std::ranges::find_if(macros, leadsFurther);
        if (further == macros.end())
            break;
        roots += '\n' + further->value;
        names = sources.namesReachedFrom(roots);
    }
    if (!names)
        return macros;

    const bool readsPlan = std::ranges::any_of(*names, [](std::string_view name) { return name.starts_with("ks_"); });
    std::erase_if(macros, [&](const Macro& macro) {
        return !names->contains(macro.name) && !(readsPlan && macro.name.starts_with("KS_"));
    });
    return macros;
}

/// Leaving the other macros out of its key lets one run of the reference serve all configs.
std::string JobResolver::referenceKeyOf(const Program& reference, std::vector<Macro> reached) const
{
    CompileUnit unit = reference.unit;
    unit.files = m_referenceUnits->sources().commonUnit().files;
    unit.macros = std::move(reached);
    return sha256Hex(canonicalBytes(unit) + canonicalBytes(reference.launches));
}

std::string JobResolver::sharedMacroAmong(std::span<const Macro> reached) const
{
    for (const Expression& placeholder : placeholdersOf(*m_spec->reference.launch)) {
        if (varies(*m_spec, placeholder))
            return placeholder.text();
    }
    const std::vector<NamedExpression>& ofSpec = m_referenceUnits->macros();
    for (const Macro& macro : reached) {
        const auto given = std::ranges::find(ofSpec, macro.name, &NamedExpression::name);
        if (given != ofSpec.end() && varies(*m_spec, given->expression))
            return macro.name;
        if (given == ofSpec.end() && planVaries(*m_spec))
            return std::string(tileHeaderName);
    }
    return {};
}

double JobResolver::flops(const Config& config) const
{
    return m_spec->bench.flops ? ConfigEvaluator(*m_spec, config).number(*m_spec->bench.flops) : 0;
}

double JobResolver::bytes(const Config& config) const
{
    return m_spec->bench.bytes ? ConfigEvaluator(*m_spec, config).number(*m_spec->bench.bytes) : 0;
}

} // namespace ks
