#include "core/results/formats/readers.h"
#include "core/results/formats/recorded_measurement.h"

#include <map>
#include <numeric>

namespace ks {
namespace {

/// One of `results`, in the file's own units.
struct Entry {
    std::string_view invalidity = "correct";
    bool isCorrect = true;
    std::optional<double> time;
    std::string_view timeUnit;
    std::vector<float> samples;
    RecordedRates rates;
};

void readMeasurement(JsonValue& measurement, Entry& entry)
{
    std::string_view name;
    std::string_view unit;
    double amount = 0;
    forEachMember(measurement, [&](std::string_view key, JsonValue value) {
        if (key == "name")
            name = textOf(value);
        else if (key == "unit")
            unit = textOf(value);
        else if (key == "value")
            amount = numberOf(value);
    });
    if (name == "time" || (name == "TotalDuration" && !entry.time)) {
        entry.time = amount;
        entry.timeUnit = unit;
    } else if (double* rate = entry.rates.slotFor(name)) {
        *rate = amount;
    }
}

Entry readEntry(JsonValue& result, RecordBuilder& builder)
{
    Entry entry;
    forEachMember(result, [&](std::string_view key, JsonValue value) {
        if (key == "configuration") {
            forEachMember(value, [&](std::string_view name, JsonValue held) { builder.set(name, valueOf(held)); });
        } else if (key == "times") {
            forEachMember(value, [&](std::string_view name, JsonValue times) {
                if (name == "runtimes")
                    entry.samples = samplesOf(times);
            });
        } else if (key == "invalidity") {
            entry.invalidity = textOf(value);
        } else if (key == "correctness") {
            entry.isCorrect = toNumber(valueOf(value)) != 0.0;
        } else if (key == "measurements") {
            forEachElement(value, [&](JsonValue measurement) { readMeasurement(measurement, entry); });
        } else if (key == "timestamp") {
            builder.noteTimestamp(textOf(value));
        }
    });
    return entry;
}

Measurement measurementOf(Entry& entry, std::string_view fileUnit)
{
    if (entry.invalidity != "correct")
        return recordedFailure(entry.invalidity);
    if (!entry.isCorrect)
        return recordedFailure("correctness");

    const double sampleScale = millisecondsPer(fileUnit.empty() ? entry.timeUnit : fileUnit);
    for (float& sample : entry.samples)
        sample = static_cast<float>(sample * sampleScale);
    // Where the objective was something else, such as energy, only the samples tell the time.
    const double time = entry.time ? *entry.time * millisecondsPer(entry.timeUnit.empty() ? fileUnit : entry.timeUnit)
                                   : std::accumulate(entry.samples.begin(), entry.samples.end(), 0.0) /
                                         static_cast<double>(std::max<std::size_t>(entry.samples.size(), 1));
    return recordedSuccess(time, std::move(entry.samples));
}

} // namespace

void readT4(JsonDocument& document, RecordBuilder& builder)
{
    RunSetup& setup = builder.header.setup;
    std::string unit;
    const auto readMetadata = [&](std::string_view key, JsonValue value) {
        if (key == "constants" && kindOf(value) == '{')
            forEachMember(value, [&](std::string_view name, JsonValue held) {
                setup.constants.push_back({std::string(name), valueOf(held)});
            });
        if (kindOf(value) != '"')
            return;
        const std::map<std::string_view, std::string*> texts{{"timeunit", &unit},
                                                             {"kernel", &builder.kernel},
                                                             {"device", &setup.device},
                                                             {"timer", &setup.timer},
                                                             {"cache", &setup.cache},
                                                             {"compute_api", &setup.backEnd},
                                                             {"recorded_by", &setup.recordedBy}};
        if (const auto found = texts.find(key); found != texts.end())
            *found->second = textOf(value);
    };

    readHeaderThenBody(
        document,
        [&](std::string_view key, JsonValue value) {
            if (key == "metadata" && kindOf(value) == '{')
                forEachMember(value, readMetadata);
        },
        "results",
        [&](JsonValue results) {
            forEachElement(results, [&](JsonValue result) {
                Entry entry = readEntry(result, builder);
                builder.add(entry.rates.resultWith(measurementOf(entry, unit)));
            });
        });
    if (setup.recordedBy.empty())
        setup.recordedBy = "another tuner (T4)";
}

} // namespace ks
