#include "core/results/formats/readers.h"
#include "core/results/formats/recorded_measurement.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace ks {
namespace {

std::vector<Value> valuesOf(JsonValue& listOrOne)
{
    if (kindOf(listOrOne) == 'n')
        return {};
    if (kindOf(listOrOne) != '[')
        return {valueOf(listOrOne)};
    std::vector<Value> values;
    forEachElement(listOrOne, [&](JsonValue value) { values.push_back(valueOf(value)); });
    return values;
}

std::vector<NamedValue> problemSize(const std::vector<Value>& extents)
{
    constexpr std::string_view axes = "xyz";
    std::vector<NamedValue> constants;
    constants.reserve(extents.size());
    for (std::size_t i = 0; i < extents.size(); ++i)
        constants.push_back(
            {i < axes.size() ? fmt::format("size_{}", axes[i]) : fmt::format("size_{}", i), extents[i]});
    return constants;
}

class CacheReader {
public:
    explicit CacheReader(RecordBuilder& builder) : m_builder(builder) {}

    void readHeader(std::string_view key, JsonValue value)
    {
        if (key == "device_name")
            m_builder.header.setup.device = textOf(value);
        else if (key == "kernel_name")
            m_builder.kernel = textOf(value);
        else if (key == "problem_size")
            m_builder.header.setup.constants = problemSize(valuesOf(value));
        else if (key == "objective")
            noteObjectives(valuesOf(value));
        else if (key == "tune_params_keys")
            forEachElement(value, [this](JsonValue name) { m_names.emplace_back(textOf(name)); });
        else if (key == "tune_params")
            forEachMember(
                value, [this](std::string_view name, JsonValue list) { m_values[std::string(name)] = valuesOf(list); });
    }

    void readEntries(JsonValue cache)
    {
        for (const std::string& name : m_names)
            m_builder.declare({.name = name, .values = m_values[name], .role = defaultRole(name)});
        forEachMember(cache, [this](std::string_view key, JsonValue entry) { readEntry(key, entry); });
        if (m_untimedEntries > 0 && !m_hasTimes)
            throw Error("this cache holds no times: it was tuned for another objective", {m_builder.file()});
    }

private:
    /// A rate ranks as time does.
    void noteObjectives(const std::vector<Value>& objectives)
    {
        for (const Value& objective : objectives) {
            if (const std::string name = toText(objective); name != "time" && !name.ends_with("/s"))
                m_builder.header.setup.recordedBy =
                    fmt::format("Kernel Tuner (tuned for {}, ranked here by time)", name);
        }
    }

    void readEntry(std::string_view entryKey, JsonValue entry)
    {
        std::optional<double> time;
        std::string_view failure;
        std::vector<float> samples;
        RecordedRates rates;
        forEachMember(entry, [&](std::string_view key, JsonValue value) {
            if (key == "__error__" || (key == "time" && kindOf(value) == '"'))
                failure = textOf(value);
            else if (key == "time")
                time = numberOf(value);
            else if (key == "times")
                samples = samplesOf(value);
            else if (const auto dimension = m_builder.find(key))
                m_builder.set(*dimension, valueOf(value));
            else if (key == "timestamp" && kindOf(value) == '"')
                m_builder.noteTimestamp(textOf(value));
            else if (double* rate = rates.slotFor(key))
                *rate = numberOf(value);
        });
        takeMissingValues(entryKey);

        m_hasTimes |= time.has_value();
        m_untimedEntries += failure.empty() && !time ? 1 : 0;
        m_builder.add(rates.resultWith(failure.empty() ? recordedSuccess(time.value_or(0), std::move(samples))
                                                       : recordedFailure(failure)));
    }

    /// The measurement overwrites a parameter named `time`, which leaves its value only in the entry's key.
    void takeMissingValues(std::string_view key)
    {
        if (std::ranges::count(key, ',') + 1 != std::ssize(m_names))
            return;
        for (std::size_t dimension = 0; dimension < m_names.size(); ++dimension) {
            const std::string_view text = key.substr(0, key.find(','));
            key.remove_prefix(std::min(key.size(), text.size() + 1));
            if (!m_builder.isSet(dimension))
                m_builder.set(dimension, text == "True" || text == "False" ? Value(text == "True") : parseValue(text));
        }
    }

    RecordBuilder& m_builder;
    std::vector<std::string> m_names;
    std::map<std::string, std::vector<Value>> m_values;
    std::size_t m_untimedEntries = 0;
    bool m_hasTimes = false;
};

} // namespace

void readKernelTunerCache(JsonDocument& document, RecordBuilder& builder)
{
    builder.header.setup.recordedBy = "Kernel Tuner";
    CacheReader reader(builder);
    readHeaderThenBody(document, std::bind_front(&CacheReader::readHeader, &reader), "cache",
                       std::bind_front(&CacheReader::readEntries, &reader));
}

} // namespace ks
