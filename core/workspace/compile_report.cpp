#include "core/workspace/compile_report.h"

namespace ks {
namespace {

using Cell = std::optional<Value>;

template <auto Figure>
Cell resource(const CompileReport& report)
{
    return report.resources ? Cell(*report.resources.*Figure) : Cell();
}

template <auto Figure>
Cell occupancy(const CompileReport& report)
{
    return report.occupancy ? Cell(*report.occupancy.*Figure) : Cell();
}

Cell sharedBytes(const CompileReport& report)
{
    return report.resources ? Cell(report.demand.staticSharedBytes + report.demand.dynamicSharedBytes) : Cell();
}

} // namespace

std::shared_ptr<const CompileReport> CompileReports::add(const KernelSpec& spec, const Config& config,
                                                         CompileReport report)
{
    const std::scoped_lock lock(m_mutex);
    if (!report.twinKey.empty()) {
        if (const Config& first = m_firstOfKey.try_emplace(report.twinKey, config).first->second; first != config)
            report.sameAs = configId(spec, first);
    }
    return m_reports[config] = std::make_shared<const CompileReport>(std::move(report));
}

std::shared_ptr<const CompileReport> CompileReports::find(const Config& config) const
{
    const std::scoped_lock lock(m_mutex);
    const auto found = m_reports.find(config);
    return found == m_reports.end() ? nullptr : found->second;
}

std::size_t CompileReports::size() const
{
    const std::scoped_lock lock(m_mutex);
    return m_reports.size();
}

std::vector<Config> CompileReports::configs() const
{
    const std::scoped_lock lock(m_mutex);
    std::vector<Config> configs;
    configs.reserve(m_reports.size());
    for (const auto& [config, report] : m_reports)
        configs.push_back(config);
    return configs;
}

std::vector<Column> compileColumns(const std::shared_ptr<const CompileReports>& reports)
{
    const auto cell = [reports](Cell (*read)(const CompileReport&)) {
        return [reports, read](const Config& config) {
            const auto report = reports->find(config);
            return report ? read(*report) : Cell();
        };
    };
    return {
        {.name = "registers",
         .help = "Registers of a unit (thread)",
         .value = cell(resource<&KernelResources::registers>)},
        {.name = "shared_bytes",
         .help = "Static and dynamic shared memory of a cube (block)",
         .value = cell(sharedBytes),
         .format = ColumnFormat::Bytes},
        {.name = "spill_bytes",
         .help = "Bytes that a unit (thread) stores and loads because registers ran out",
         .value = cell(resource<&KernelResources::spillBytes>),
         .format = ColumnFormat::Bytes},
        {.name = "occupancy",
         .help = "The share of an SM's planes (warps) that can be resident, from 0 to 1",
         .value = cell(occupancy<&Occupancy::fraction>),
         .format = ColumnFormat::Fraction},
        {.name = "limiter",
         .help = "What keeps more cubes off an SM: warps, registers, shared, blocks or barriers",
         .value = cell(occupancy<&Occupancy::limiter>),
         .isText = true},
        {.name = "waves",
         .help = "The launch's cubes over those that the target runs at once",
         .value = cell([](const CompileReport& report) { return Cell(report.waves); })},
        {.name = "compile_status",
         .help = "ok, compile-failed, timed-out, or refused where a rule of the target is broken",
         .value = cell([](const CompileReport& report) { return Cell(std::string(nameOf(report.status))); }),
         .isText = true,
         .healthy = std::string(nameOf(Status::Ok))},
        {.name = "same_as",
         .help = "An earlier config with identical binary and launch, else empty. A run measures the two once",
         .value = cell([](const CompileReport& report) { return Cell(report.sameAs); }),
         .isText = true},
        {.name = "stack_bytes",
         .help = "The stack of a unit (thread)",
         .value = cell(resource<&KernelResources::stackBytes>),
         .format = ColumnFormat::Bytes,
         .shownByDefault = false},
        {.name = "cubes_per_sm",
         .help = "Cubes (blocks) that an SM holds at once",
         .value = cell(occupancy<&Occupancy::cubesPerSm>),
         .shownByDefault = false},
        {.name = "cubes_per_wave",
         .help = "Cubes (blocks) that the target runs at once",
         .value = cell(
             [](const CompileReport& report) { return Cell(report.occupancy.value_or(Occupancy()).cubesPerWave); }),
         .shownByDefault = false},
    };
}

} // namespace ks
