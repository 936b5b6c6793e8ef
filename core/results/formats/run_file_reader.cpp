#include "core/results/formats/readers.h"
#include "core/results/formats/recorded_measurement.h"
#include "core/results/formats/run_file.h"
#include "core/results/record_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

Timing readTiming(JsonValue& object)
{
    Timing timing;
    forEachMember(object, [&](std::string_view key, JsonValue value) {
        if (key == "median_ms")
            timing.median = numberOf(value);
        else if (key == "low_ms")
            timing.low = numberOf(value);
        else if (key == "high_ms")
            timing.high = numberOf(value);
    });
    if (!isSound(timing))
        throw Error("a time must be above zero and lie within its interval");
    return timing;
}

void readResult(JsonValue& object, RecordBuilder& builder)
{
    Result result;
    Measurement& measured = result.measurement;
    std::optional<Status> status;
    forEachMember(object, [&](std::string_view key, JsonValue value) {
        if (key == "config")
            forEachMember(value, [&](std::string_view name, JsonValue held) { builder.set(name, valueOf(held)); });
        else if (key == "status")
            status = parseStatus(textOf(value));
        else if (key == "timing")
            measured.timing = readTiming(value);
        else if (key == "samples_ms")
            measured.samples = samplesOf(value);
        else if (key == "verified")
            measured.verified = value.get_bool();
        else if (key == "throttled")
            measured.throttled = value.get_bool();
        else if (key == "stopped_early")
            measured.stoppedEarly = value.get_bool();
        else if (key == "message")
            measured.message = textOf(value);
        else if (key == "log")
            measured.log = textOf(value);
        else if (key == "reused")
            result.reused = value.get_bool();
        else if (key == "flops")
            result.flops = value.get_double();
        else if (key == "bytes")
            result.bytes = value.get_double();
        else if (key == "same_as")
            result.sameAs = textOf(value);
        else if (key == "compile_command")
            result.compileCommand = textOf(value);
    });

    if (!status || (*status == Status::Ok) != measured.timing.has_value())
        throw Error("a result needs a known status, and a timing if and only if that is 'ok'");
    if (!std::ranges::all_of(measured.samples, [](float sample) { return std::isfinite(sample); }))
        throw Error("a sample is not a number");
    measured.status = *status;
    measured.verified &= builder.header.setup.recordedBy.empty();
    builder.add(std::move(result));
}

/// Before all else, as a newer format may give any member another form.
void checkVersion(JsonDocument& document)
{
    double version = 0;
    forEachMember(document, [&](std::string_view key, JsonValue value) {
        if (key == "version")
            version = numberOf(value);
    });
    if (version > runFileVersion)
        throw Error(fmt::format("the run file has format {}, from a newer Kernelscope; this one reads format {}",
                                version, runFileVersion));
    if (version != runFileVersion)
        throw Error("the run file states no known version");
    document.rewind();
}

} // namespace

void readRunFile(JsonDocument& document, RecordBuilder& builder)
{
    checkVersion(document);
    readHeaderThenBody(
        document,
        [&](std::string_view key, JsonValue value) {
            if (key == "kernel")
                builder.kernel = textOf(value);
            else if (key == "started")
                builder.header.started = textOf(value);
            else if (key == "setup")
                builder.header.setup = setupFromJson(compactJsonOf(value));
            else if (key == "candidates")
                builder.header.candidates = parseCandidates(textOf(value));
            else if (key == "reference")
                builder.header.referenceTiming = readTiming(value);
            else if (key == "dimensions")
                for (const Dimension& dimension : dimensionsFromJson(compactJsonOf(value)))
                    builder.declare(dimension);
        },
        "results",
        [&](JsonValue results) { forEachElement(results, [&](JsonValue result) { readResult(result, builder); }); });
}

} // namespace ks
