#include "core/results/formats/readers.h"
#include "core/results/formats/recorded_measurement.h"
#include "core/results/recording.h"

#include <fmt/core.h>

#include <set>
#include <sstream>

namespace ks {
namespace {

using IdSet = std::set<std::string, std::less<>>;

/// launchbound also times configs that it has shown to be unsafe, and says so only in a file of its own.
IdSet disqualifiedIds(const std::filesystem::path& verdicts)
{
    IdSet ids;
    if (std::error_code problem; !std::filesystem::exists(verdicts, problem))
        return ids;

    const auto readVerdict = [&ids](JsonValue candidate) {
        std::string_view id;
        std::string_view verdict;
        forEachMember(candidate, [&](std::string_view key, JsonValue value) {
            if (key == "id")
                id = textOf(value);
            else if (key == "verdict")
                verdict = textOf(value);
        });
        if (verdict == "disqualified")
            ids.emplace(id);
    };
    std::string text = readFile(verdicts, maxRecordingBytes);
    readJsonText(text, verdicts, [&](JsonDocument& document) {
        forEachMember(document, [&](std::string_view key, JsonValue value) {
            if (key == "candidates")
                forEachElement(value, readVerdict);
        });
    });
    return ids;
}

void readConfig(std::string_view text, RecordBuilder& builder)
{
    std::istringstream words{std::string(text)};
    for (std::string word; words >> word;) {
        const std::size_t equals = word.find('=');
        if (equals == word.npos)
            throw Error(fmt::format("a config is made of name=value words, not '{}'", word));
        builder.set(word.substr(0, equals), parseValue(word.substr(equals + 1)));
    }
}

Timing readSummary(JsonValue& summary)
{
    Timing timing;
    forEachMember(summary, [&](std::string_view key, JsonValue value) {
        if (key == "median_ms")
            timing.median = numberOf(value);
        else if (key == "ci95_lo_ms")
            timing.low = numberOf(value);
        else if (key == "ci95_hi_ms")
            timing.high = numberOf(value);
    });
    return timing;
}

void readCandidate(JsonValue& candidate, const IdSet& disqualified, RecordBuilder& builder)
{
    std::string_view id;
    std::string_view status = "no status was recorded";
    std::string_view error;
    std::vector<float> samples;
    Timing summary;
    forEachMember(candidate, [&](std::string_view key, JsonValue value) {
        if (key == "id")
            id = textOf(value);
        else if (key == "config")
            readConfig(textOf(value), builder);
        else if (key == "status")
            status = textOf(value);
        else if (key == "error")
            error = textOf(value);
        else if (key == "times_ms")
            samples = samplesOf(value);
        else if (key == "summary" && kindOf(value) == '{')
            summary = readSummary(value);
    });

    if (status == "ok" && disqualified.contains(id)) {
        status = "disqualified";
        error = "launchbound found it unsafe; see verdicts.json";
    }
    Measurement measurement =
        status == "ok" ? recordedSuccess(summary.median, std::move(samples)) : recordedFailure(status);
    if (measurement.timing && isSound(summary))
        measurement.timing = summary;
    if (!measurement.timing && !error.empty())
        measurement.message += fmt::format(": {}", error);
    builder.add({.measurement = std::move(measurement)});
}

} // namespace

void readLaunchbound(JsonDocument& document, RecordBuilder& builder)
{
    RunSetup& setup = builder.header.setup;
    setup.recordedBy = "launchbound";
    std::string schema;
    readHeaderThenBody(
        document,
        [&](std::string_view key, JsonValue value) {
            if (key == "schema")
                schema = textOf(value);
            else if (key == "kernel")
                builder.kernel = textOf(value);
            else if (key == "device_name")
                setup.device = textOf(value);
            else if (key == "driver_version")
                setup.driver = textOf(value);
        },
        "candidates",
        [&](JsonValue candidates) {
            if (schema != "results.v1")
                throw Error(fmt::format("launchbound results have the schema 'results.v1', not '{}'", schema));
            const IdSet disqualified = disqualifiedIds(builder.file().parent_path() / "verdicts.json");
            forEachElement(candidates, [&](JsonValue candidate) { readCandidate(candidate, disqualified, builder); });
        });
}

} // namespace ks
