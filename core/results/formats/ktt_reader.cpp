#include "core/results/formats/readers.h"
#include "core/results/formats/recorded_measurement.h"

#include <fmt/core.h>

namespace ks {
namespace {

void readParameter(JsonValue& parameter, RecordBuilder& builder)
{
    std::string_view name;
    std::optional<Value> held;
    forEachMember(parameter, [&](std::string_view key, JsonValue value) {
        if (key == "Name")
            name = textOf(value);
        else if (key == "Value")
            held = valueOf(value);
    });
    if (name.empty() || !held)
        throw Error("a parameter needs a Name and a Value");
    builder.set(name, *held);
}

void readResult(JsonValue& result, double millisecondsPerUnit, RecordBuilder& builder)
{
    std::string_view status = "no status was recorded";
    double duration = 0;
    forEachMember(result, [&](std::string_view key, JsonValue value) {
        if (key == "Configuration") {
            forEachElement(value, [&](JsonValue parameter) { readParameter(parameter, builder); });
        } else if (key == "Status") {
            status = textOf(value);
        } else if (key == "TotalDuration") {
            duration = numberOf(value);
        } else if (key == "KernelName") {
            const std::string_view kernel = textOf(value);
            if (builder.kernel.empty())
                builder.kernel = kernel;
            else if (!kernel.empty() && kernel != builder.kernel)
                throw Error(fmt::format("the results mix the kernels '{}' and '{}'", builder.kernel, kernel));
        }
    });
    builder.add({.measurement =
                     status == "Ok" ? recordedSuccess(duration * millisecondsPerUnit, {}) : recordedFailure(status)});
}

} // namespace

void readKtt(JsonDocument& document, RecordBuilder& builder)
{
    RunSetup& setup = builder.header.setup;
    setup.recordedBy = "KTT";
    std::optional<double> millisecondsPerUnit;
    const auto readMetadata = [&](std::string_view key, JsonValue value) {
        if (key == "Device")
            setup.device = textOf(value);
        else if (key == "ComputeApi")
            setup.backEnd = textOf(value);
        else if (key == "TimeUnit")
            millisecondsPerUnit = millisecondsPer(textOf(value));
        else if (key == "Timestamp")
            builder.noteTimestamp(textOf(value));
    };

    readHeaderThenBody(
        document,
        [&](std::string_view key, JsonValue value) {
            if (key == "Metadata")
                forEachMember(value, readMetadata);
        },
        "Results",
        [&](JsonValue results) {
            if (!millisecondsPerUnit)
                throw Error("KTT results need a TimeUnit in their Metadata");
            forEachElement(results, [&](JsonValue result) { readResult(result, *millisecondsPerUnit, builder); });
        });
}

} // namespace ks
