#include "core/workspace/result_columns.h"

#include "core/results/analysis.h"
#include "core/results/config_map.h"
#include "core/results/labels.h"

#include <algorithm>
#include <cmath>
#include <mutex>

namespace ks {
namespace {

/// What the columns show of a result.
struct Entry {
    std::size_t index = 0;
    Status status = Status::Ok;
    bool verified = false;
    std::int64_t samples = 0;
    std::optional<double> milliseconds;
    std::optional<double> noise;
    std::optional<double> teraflops;
    std::optional<double> gigabytes;
};

Entry entryOf(const Result& result, std::size_t index)
{
    const Timing* timing = rankedTiming(result);
    return {.index = index,
            .status = result.measurement.status,
            .verified = result.measurement.verified,
            .samples = std::ssize(result.measurement.samples),
            .milliseconds = timing ? std::optional(timing->median) : std::nullopt,
            .noise = timing && timing->high > timing->low ? std::optional(noiseOf(*timing)) : std::nullopt,
            .teraflops = teraflopsPerSecond(result),
            .gigabytes = gigabytesPerSecond(result)};
}

} // namespace

struct ResultColumns::State {
    std::shared_ptr<const KernelSpec> spec;
    std::mutex mutex;
    ConfigMap<Entry> entries;
    double best = HUGE_VAL;
    bool hasFlops = false;
    bool hasBytes = false;

    double bestOfAll() const
    {
        double least = HUGE_VAL;
        for (const auto& [config, entry] : entries)
            least = std::min(least, entry.milliseconds.value_or(HUGE_VAL));
        return least;
    }

    void take(const RunRecord& record, std::size_t index)
    {
        const Result& result = record.results[index];
        auto config = record.spec == spec ? result.config : translateConfig(*record.spec, result.config, *spec);
        if (!config)
            return;

        const std::scoped_lock lock(mutex);
        Entry& entry = entries[std::move(*config)];
        const bool wasBest = entry.milliseconds == best;
        entry = entryOf(result, index);
        best = std::min(wasBest ? bestOfAll() : best, entry.milliseconds.value_or(HUGE_VAL));
        hasFlops |= result.flops > 0;
        hasBytes |= result.bytes > 0;
    }
};

ResultColumns::ResultColumns(std::shared_ptr<const KernelSpec> spec) : m_state(std::make_shared<State>())
{
    m_state->hasFlops = spec->bench.flops.has_value();
    m_state->hasBytes = spec->bench.bytes.has_value();
    m_state->spec = std::move(spec);
}

void ResultColumns::reset(const RunRecord* record)
{
    {
        const std::scoped_lock lock(m_state->mutex);
        m_state->entries.clear();
        m_state->entries.reserve(record ? record->results.size() : 0);
        m_state->best = HUGE_VAL;
    }
    for (std::size_t i = 0; record && i < record->results.size(); ++i)
        m_state->take(*record, i);
}

void ResultColumns::update(const RunRecord& record, std::size_t index)
{
    m_state->take(record, index);
}

std::optional<std::size_t> ResultColumns::indexOf(const Config& config) const
{
    const std::scoped_lock lock(m_state->mutex);
    const auto found = m_state->entries.find(config);
    return found == m_state->entries.end() ? std::nullopt : std::optional(found->second.index);
}

std::vector<Column> ResultColumns::columns() const
{
    const auto lookUp = [this](auto read) {
        return [state = m_state, read](const Config& config) -> std::optional<Value> {
            const std::scoped_lock lock(state->mutex);
            const auto found = state->entries.find(config);
            if (found == state->entries.end())
                return std::nullopt;
            return std::invoke(read, found->second);
        };
    };
    const auto speed = [&best = m_state->best](const Entry& entry) {
        return entry.milliseconds ? std::optional(best / *entry.milliseconds) : std::nullopt;
    };

    std::vector<Column> columns{
        {.name = "time_ms",
         .help = "The median time, or the time that a recording ranks by. Filters take milliseconds",
         .value = lookUp(&Entry::milliseconds),
         .format = ColumnFormat::Milliseconds},
        {.name = "speed",
         .help = "The best config's time over this one's: 1 is the best",
         .value = lookUp(speed),
         .format = ColumnFormat::Fraction},
        {.name = "status",
         .help = "ok, wrong, refused, compile-failed, crashed or timed-out",
         .value = lookUp([](const Entry& entry) { return std::string(nameOf(entry.status)); }),
         .isText = true,
         .healthy = "ok"},
        {.name = "noise",
         .help = "Half the time's 95% interval, over the time",
         .value = lookUp(&Entry::noise),
         .format = ColumnFormat::Fraction,
         .shownByDefault = false},
        {.name = "samples",
         .help = "How many launches were timed",
         .value = lookUp(&Entry::samples),
         .shownByDefault = false},
        {.name = "verified",
         .help = "Whether Kernelscope found the outputs to match a reference",
         .value = lookUp(&Entry::verified),
         .shownByDefault = false}};

    const std::scoped_lock lock(m_state->mutex);
    if (m_state->hasFlops)
        columns.push_back(
            {.name = "tflops", .help = "TFLOP/s, from the spec's flops", .value = lookUp(&Entry::teraflops)});
    if (m_state->hasBytes)
        columns.push_back({.name = "gbps", .help = "GB/s, from the spec's bytes", .value = lookUp(&Entry::gigabytes)});
    std::erase_if(columns, [this](const Column& column) { return m_state->spec->scope.contains(column.name); });
    return columns;
}

std::vector<Column> resultColumns(const RunRecord& record)
{
    ResultColumns columns(record.spec);
    columns.reset(&record);
    return columns.columns();
}

} // namespace ks
