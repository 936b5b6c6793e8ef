#include "core/workspace/compile_batch.h"

#include "core/base/text.h"
#include "core/run/job/entry_name.h"
#include "core/run/sweep/setup_jobs.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace ks {
namespace {

/// Enough to keep every compiler busy, and few enough that the first is soon under way.
constexpr std::size_t configsAtOnce = 256;

const std::shared_ptr<const KernelSpec>& compilableSpec(const Document& document)
{
    if (const std::string obstacle = compileObstacle(document); !obstacle.empty())
        throw Error(obstacle, {document.spec->file});
    return document.spec;
}

KernelResources resourcesOf(const KernelInfo& kernel)
{
    return {.registers = static_cast<std::int64_t>(kernel.registers),
            .staticSharedBytes = static_cast<std::int64_t>(kernel.sharedBytes),
            .stackBytes = static_cast<std::int64_t>(kernel.stackBytes),
            .spillBytes = static_cast<std::int64_t>(kernel.spillBytes),
            .launchBound = static_cast<std::int64_t>(kernel.launchBound)};
}

const KernelInfo& kernelNamed(const Compiled& compiled, const std::string& entry)
{
    const auto kernel = std::ranges::find(compiled.kernels, entry, &KernelInfo::entry);
    if (kernel == compiled.kernels.end())
        throw Error(fmt::format("the compiler says nothing of the kernel '{}'", entry));
    return *kernel;
}

void refuse(CompileReport& report, const std::string& cause)
{
    report.status = Status::Refused;
    report.message += report.message.empty() ? cause : "\n" + cause;
}

void refuseIfBroken(CompileReport& report, const std::vector<RuleVerdict>& verdicts)
{
    for (const RuleVerdict& verdict : verdicts) {
        if (verdict.failure)
            refuse(report, fmt::format("{}: {}", verdict.rule, *verdict.failure));
    }
}

} // namespace

std::string compileObstacle(const Document& document)
{
    if (std::ranges::count(backEndsOf(*document.spec), "cuda") == 0)
        return "there is no CUDA source to compile";
    if (!document.target || document.target->capability() == 0)
        return "compiling needs an NVIDIA card or architecture as the target, such as h100 or sm_90";
    return {};
}

void checkCompiledRows(const Count& rows)
{
    if (rows > maxCompiledRows) {
        throw Error(fmt::format("{} are too many to compile at once; narrow them to {} or fewer",
                                countOf(rows, "config"), groupDigits(maxCompiledRows)));
    }
}

CompileBatch::CompileBatch(const Document& document, CompileService& service)
    : m_spec(compilableSpec(document)), m_target(document.target), m_service(service), m_units(m_spec, "cuda", m_files)
{
    std::ranges::copy_if(document.constraints, std::back_inserter(m_rules),
                         [](const Constraint& it) { return !it.rule.empty(); });
    for (std::size_t launch = 0; launch < m_units.launches().size(); ++launch)
        m_compiledRules.emplace_back(*m_spec, *m_target, launch);
    try {
        m_jobs.emplace(m_spec, "cuda", m_files);
    } catch (const Error&) {
        return; // A run will name the cause. Without launches to compare, no twins are marked.
    }
}

void CompileBatch::compile(const RowSource& rows, CompileReports& reports,
                           const std::function<void(const Config&, const CompileReport&)>& done,
                           const Progress& progress) const
{
    const double total = rows.count().toDouble();
    double finished = 0;
    const auto store = [&](const Config& config, CompileReport report) {
        const auto stored = reports.add(*m_spec, config, std::move(report));
        if (done)
            done(config, *stored);
        progress.report(++finished / total);
    };

    std::vector<Config> waiting;
    rows.visit(0, [&](const Config& config) {
        if (reports.find(config))
            ++finished;
        else
            waiting.push_back(config);
        if (waiting.size() == configsAtOnce)
            compileSome(std::exchange(waiting, {}), store, progress.stop);
        return true;
    });
    compileSome(waiting, store, progress.stop);
}

Compiled CompileBatch::listing(const Config& config, const Progress& progress) const
{
    CompileRequest request = requestFor(config);
    request.listing = true;
    Compiled compiled;
    m_service.compile(
        {&request, 1}, [&](std::size_t, const CompileOutcome& outcome) { compiled = outcome.compiled; }, progress);
    return compiled;
}

CompileRequest CompileBatch::requestFor(const Config& config) const
{
    return {.unit = m_units.unit(config), .capability = m_target->capability()};
}

void CompileBatch::compileSome(const std::vector<Config>& configs,
                               const std::function<void(const Config&, CompileReport)>& done,
                               const std::stop_token& stop) const
{
    std::vector<std::optional<CompileReport>> ready(configs.size());
    std::vector<CompileRequest> requests;
    std::vector<std::size_t> placeOfRequest;
    for (std::size_t place = 0; place < configs.size(); ++place) {
        try {
            requests.push_back(requestFor(configs[place]));
            placeOfRequest.push_back(place);
        } catch (const Error& error) {
            ready[place] = {.status = Status::Refused, .message = error.what()};
        }
    }

    std::size_t next = 0;
    const auto handOver = [&] {
        for (; next < ready.size() && ready[next]; ++next)
            done(configs[next], *std::move(ready[next]));
    };
    const auto take = [&](std::size_t request, const CompileOutcome& outcome) {
        ready[placeOfRequest[request]] = reportOn(configs[placeOfRequest[request]], outcome);
        handOver();
    };
    m_service.compile(requests, take, {.stop = stop});
    handOver();
}

CompileReport CompileBatch::reportOn(const Config& config, const CompileOutcome& outcome) const
{
    if (outcome.status != Status::Ok)
        return {.status = outcome.status, .message = outcome.compiled.failure};

    CompileReport report;
    refuseIfBroken(report, judgeRules(*m_spec, m_rules, config));
    try {
        const ConfigEvaluator evaluator(*m_spec, config);
        for (std::size_t launch = 0; launch < m_units.launches().size(); ++launch) {
            const KernelInfo& kernel = kernelNamed(outcome.compiled, entryName(m_units.launches()[launch], evaluator));
            if (launch == 0)
                addFigures(report, config, kernel);
            refuseIfBroken(report, m_compiledRules[launch].judge(valuesOf(*m_spec, config), resourcesOf(kernel)));
        }
        if (m_jobs)
            report.twinKey = twinKey(m_jobs->job(config), outcome.compiled.binary);
    } catch (const Error& error) {
        refuse(report, error.what());
    }
    return report;
}

void CompileBatch::addFigures(CompileReport& report, const Config& config, const KernelInfo& kernel) const
{
    report.resources = resourcesOf(kernel);
    report.demand = demandOf(*m_spec, config);
    report.demand.registers = report.resources->registers;
    report.demand.staticSharedBytes = report.resources->staticSharedBytes;
    report.demand.barriers = static_cast<std::int64_t>(kernel.barriers);
    if (!occupancyObstacle(*m_target).empty())
        return;

    report.occupancy = occupancyOf(*m_target, report.demand);
    if (const auto cubesPerWave = report.occupancy->cubesPerWave; cubesPerWave > 0) {
        const auto [x, y, z] = kernelPlan(*m_spec, config).grid;
        report.waves = (Count(x) * y * z).toDouble() / static_cast<double>(*cubesPerWave);
    }
}

} // namespace ks
