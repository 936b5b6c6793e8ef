#include "core/results/export.h"

#include "core/base/text.h"
#include "core/results/formats/run_file.h"
#include "core/results/labels.h"
#include "core/results/record_json.h"

#include <fmt/format.h>

#include <array>
#include <ostream>
#include <utility>

namespace ks {
namespace {

std::string csvNumber(std::optional<double> number)
{
    return number ? fmt::to_string(*number) : "";
}

void writeCsvHeadings(std::ostream& out, const KernelSpec& spec)
{
    // The user's names stay as they are, and ours give way.
    const auto ours = [&spec](std::string name) {
        while (spec.dimensionIndex(name))
            name.insert(0, "kscope_");
        return name;
    };
    out << ours("id");
    for (const Dimension& dimension : spec.dimensions)
        out << ',' << csvText(dimension.name);
    for (const char* name : {"status", "median_ms", "low_ms", "high_ms", "ties_best", "samples", "tflops", "gbps",
                             "verified", "notes", "message", "kernel", "device", "size", "method"})
        out << ',' << ours(name);
    out << '\n';
}

void writeCsv(std::ostream& out, const RunRecord& record)
{
    const KernelSpec& spec = *record.spec;
    const std::string runCells = fmt::format("{},{},{},{}", csvText(spec.name), csvText(record.setup.device),
                                             csvText(sizeLabel(record.setup)), csvText(methodLabel(record.setup)));
    const auto writeRow = [&](const Result& result, bool tiesBest) {
        const Measurement& measured = result.measurement;
        std::string row = configId(spec, result.config);
        for (std::size_t i = 0; i < result.config.size(); ++i) {
            const Value& value = spec.dimensions[i].values[result.config[i]];
            row += ',' + (std::holds_alternative<std::string>(value) ? csvText(toText(value)) : toText(value));
        }
        const Timing* timing = rankedTiming(result);
        out << fmt::format("{},{},{},{},{},{},{},{},{},{},{}\n", row, nameOf(measured.status),
                           timing ? fmt::format("{},{},{}", timing->median, timing->low, timing->high) : ",,", tiesBest,
                           measured.samples.size(), csvNumber(teraflopsPerSecond(result)),
                           csvNumber(gigabytesPerSecond(result)), measured.verified, csvText(notesLabel(result)),
                           csvText(measured.message), runCells);
    };

    writeCsvHeadings(out, spec);
    const Ranking ranking = rankResults(record.results);
    for (std::size_t i = 0; i < ranking.order.size(); ++i)
        writeRow(record.results[ranking.order[i]], ranking.places[i] == 1);
    for (const Result& result : record.results)
        if (!rankedTiming(result))
            writeRow(result, false);
}

std::string_view invalidityOf(Status status)
{
    switch (status) {
    case Status::Wrong: return "correctness";
    case Status::Refused: return "constraints";
    case Status::CompileFailed: return "compile";
    case Status::TimedOut: return "timeout";
    default: return "runtime";
    }
}

std::string t4Members(const Result& result)
{
    const Timing* timing = rankedTiming(result);
    if (!timing)
        return fmt::format(R"("times": {{"runtimes": []}}, "invalidity": "{}", "correctness": 0, "measurements": [])",
                           invalidityOf(result.measurement.status));

    std::string measurements = fmt::format(R"({{"name": "time", "value": {}, "unit": "ms"}})", timing->median);
    if (const auto rate = teraflopsPerSecond(result))
        measurements += fmt::format(R"(, {{"name": "GFLOP/s", "value": {}, "unit": ""}})", *rate * 1e3);
    if (const auto rate = gigabytesPerSecond(result))
        measurements += fmt::format(R"(, {{"name": "GB/s", "value": {}, "unit": ""}})", *rate);
    return fmt::format(R"("times": {{"runtimes": [{}]}}, "invalidity": "correct", "correctness": 1, "verified": {}, )"
                       R"("throttled": {}, "measurements": [{}])",
                       fmt::join(result.measurement.samples, ", "), result.measurement.verified,
                       result.measurement.throttled, measurements);
}

void writeT4(std::ostream& out, const RunRecord& record)
{
    const RunSetup& setup = record.setup;
    out << fmt::format(
               R"({{"schema_version": "1.0.0", "metadata": {{"timeunit": "milliseconds", "kernel": {}, )"
               R"("device": {}, "compute_api": {}, "timer": {}, "cache": {}, "recorded_by": {}, "constants": {}}},)",
               valueJson(record.spec->name), valueJson(setup.device), valueJson(setup.backEnd), valueJson(setup.timer),
               valueJson(setup.cache), valueJson(setup.recordedBy.empty() ? "Kernelscope" : setup.recordedBy),
               jsonObject(setup.constants))
        << "\n\"results\": [";

    const std::string started = valueJson(record.started);
    for (const char* separator = "\n"; const Result& result : record.results)
        out << std::exchange(separator, ",\n")
            << fmt::format(R"({{"timestamp": {}, "configuration": {}, {}, "objectives": ["time"]}})", started,
                           configJson(*record.spec, result.config), t4Members(result));
    out << "\n]}\n";
}

} // namespace

void exportRun(std::ostream& out, const RunRecord& record, ExportFormat format)
{
    constexpr std::array writers{writeCsv, writeT4, writeRunFile};
    writers.at(static_cast<std::size_t>(format))(out, record);
}

} // namespace ks
