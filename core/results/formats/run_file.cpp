#include "core/results/formats/run_file.h"

#include "core/results/ranking.h"
#include "core/results/record_json.h"

#include <fmt/format.h>

#include <cmath>
#include <ostream>
#include <utility>

namespace ks {
namespace {

std::string timingJson(const Timing& timing)
{
    return fmt::format(R"({{"median_ms": {}, "low_ms": {}, "high_ms": {}}})", timing.median, timing.low, timing.high);
}

} // namespace

std::string resultJson(const KernelSpec& spec, const Result& result)
{
    const Measurement& measured = result.measurement;
    std::string text =
        fmt::format(R"({{"config": {}, "status": "{}")", configJson(spec, result.config), nameOf(measured.status));
    const auto add = [&text](bool isSet, std::string_view key, const auto& json) {
        if (isSet)
            fmt::format_to(std::back_inserter(text), R"(, "{}": {})", key, json);
    };
    const auto addText = [&add](std::string_view key, const std::string& value) {
        if (!value.empty())
            add(true, key, valueJson(value));
    };

    if (const Timing* timing = rankedTiming(result))
        add(true, "timing", timingJson(*timing));
    add(measured.verified, "verified", true);
    add(measured.throttled, "throttled", true);
    add(measured.stoppedEarly, "stopped_early", true);
    add(result.reused, "reused", true);
    add(std::isnormal(result.flops), "flops", result.flops);
    add(std::isnormal(result.bytes), "bytes", result.bytes);
    addText("same_as", result.sameAs);
    addText("compile_command", result.compileCommand);
    addText("message", measured.message);
    addText("log", measured.log);
    add(!measured.samples.empty(), "samples_ms", fmt::format("[{}]", fmt::join(measured.samples, ", ")));
    return text + '}';
}

void writeRunFile(std::ostream& out, const RunRecord& record)
{
    out << fmt::format("{{\"format\": \"{}\", \"version\": {},\n\"kernel\": {}, \"started\": {},\n\"setup\": {},\n"
                       "\"dimensions\": {},\n",
                       runFileFormat, runFileVersion, valueJson(record.spec->name), valueJson(record.started),
                       setupToJson(record.setup), dimensionsToJson(record.spec->dimensions));
    if (record.candidates > 0)
        out << "\"candidates\": " << valueJson(record.candidates.toString()) << ",\n";
    if (record.referenceTiming)
        out << "\"reference\": " << timingJson(*record.referenceTiming) << ",\n";

    out << "\"results\": [";
    for (const char* separator = "\n"; const Result& result : record.results)
        out << std::exchange(separator, ",\n") << resultJson(*record.spec, result);
    out << "\n]}\n";
}

} // namespace ks
