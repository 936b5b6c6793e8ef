#include "core/results/summary_json.h"

#include "core/results/record_json.h"

#include <fmt/format.h>

#include <ostream>

namespace ks {
namespace {

std::string arrayOf(const auto& items, const auto& jsonOf)
{
    std::string text;
    for (const auto& item : items)
        text.append(text.empty() ? "" : ", ").append(jsonOf(item));
    return '[' + text + ']';
}

std::string textsOf(const std::vector<std::string>& texts)
{
    return arrayOf(texts, [](const std::string& text) { return valueJson(text); });
}

std::string orNull(const auto& optional, const auto& jsonOf)
{
    return optional ? jsonOf(*optional) : "null";
}

std::string numberOrNull(std::optional<double> number)
{
    return orNull(number, valueJson);
}

std::string runMembers(std::int64_t id, const std::string& kernel, const std::string& started, const RunSetup& setup)
{
    return fmt::format(R"("run": {}, "kernel": {}, "started": {}, "setup": {})", id ? std::to_string(id) : "null",
                       valueJson(kernel), valueJson(started), setupToJson(setup));
}

std::string runMembers(const RunRecord& record)
{
    return runMembers(record.id, record.spec->name, record.started, record.setup);
}

std::string configMembers(const KernelSpec& spec, const Config& config)
{
    return fmt::format(R"("id": "{}", "config": {})", configId(spec, config), configJson(spec, config));
}

std::string effectJson(const KernelSpec& spec, const DimensionEffect& effect)
{
    const Dimension& dimension = spec.dimensions[effect.dimension];
    const auto entryJson = [&](const ValueEffect& value) {
        const auto time = [&value](double milliseconds) {
            return value.succeeded > 0 ? valueJson(milliseconds) : "null";
        };
        return fmt::format(R"({{"value": {}, "ok": {}, "failed": {}, "best_ms": {}, "median_ms": {}}})",
                           valueJson(dimension.values[value.value]), value.succeeded, value.failed, time(value.best),
                           time(value.median));
    };
    return fmt::format(R"({{"dimension": {}, "share": {}, "values": {}}})", valueJson(dimension.name), effect.share,
                       arrayOf(effect.values, entryJson));
}

std::string comparedJson(const Comparison& comparison, const ComparedConfig& config)
{
    const auto inRun = [&config](const ComparedResult& compared) {
        const Result* result = compared.result;
        return fmt::format(R"({{"status": {}, "median_ms": {}, "loss": {}, "change": {}}})",
                           result ? valueJson(std::string(nameOf(result->measurement.status))) : "null",
                           compared.loss ? valueJson(result->measurement.timing->median) : "null",
                           numberOrNull(compared.loss),
                           &compared == config.in.data() ? "null" : valueJson(std::string(nameOf(compared.change))));
    };
    const std::size_t run = config.firstRun();
    return fmt::format(R"({{{}, "worst_loss": {}, "in": {}}})",
                       configMembers(*comparison.runs[run]->spec, config.in[run].result->config),
                       numberOrNull(config.worstLoss), arrayOf(config.in, inRun));
}

} // namespace

void writeRunListJson(std::ostream& out, std::span<const RunSummary> runs)
{
    for (const RunSummary& run : runs)
        out << fmt::format(R"({{{}, "file": {}, "configs": {}, "failed": {}, "best_ms": {}}})",
                           runMembers(run.id, run.kernel, run.started, run.setup), valueJson(run.file.string()),
                           run.results, run.failed, numberOrNull(run.bestMilliseconds))
            << '\n';
}

void writeAnswerJson(std::ostream& out, const RunRecord& record, const Answer& answer)
{
    const KernelSpec& spec = *record.spec;
    const auto ranked = [&](std::size_t index) {
        const Result& result = record.results[index];
        const Timing& timing = *result.measurement.timing;
        return fmt::format(R"({{{}, "median_ms": {}, "low_ms": {}, "high_ms": {}, "verified": {}}})",
                           configMembers(spec, result.config), timing.median, timing.low, timing.high,
                           result.measurement.verified);
    };
    const auto gainJson = [](const Gain& gain) {
        return fmt::format(R"({{"baseline": "{}", "baseline_ms": {}, "speedup": {}, "tied": {}}})",
                           gain.pinned ? "pinned" : "reference", gain.baseline.median, gain.speedup, gain.isTie);
    };
    std::vector<NamedValue> counts{{"ok", static_cast<std::int64_t>(answer.succeeded)}};
    for (const auto& [status, count] : answer.failures)
        counts.push_back({std::string(nameOf(status)), static_cast<std::int64_t>(count)});

    out << fmt::format(R"({{{}, "configs": {}, "statuses": {}, "within_5_percent": {}, "winner": {}, "gain": {}, )"
                       R"("caveats": {}, "ties": {}, "effects": {}}})",
                       runMembers(record), record.results.size(), jsonObject(counts), answer.withinFivePercent,
                       orNull(answer.winner, ranked), orNull(answer.gain, gainJson), textsOf(answer.caveats),
                       arrayOf(answer.ties, ranked),
                       arrayOf(dimensionEffects(spec, record.results),
                               [&spec](const DimensionEffect& effect) { return effectJson(spec, effect); }))
        << '\n';
}

void writeComparisonJson(std::ostream& out, const Comparison& comparison)
{
    const auto compared = [&](const ComparedConfig& config) { return comparedJson(comparison, config); };
    const auto chosen = [&](std::optional<std::size_t> index) {
        return index ? compared(comparison.configs[*index]) : "null";
    };
    const auto runJson = [&](const SharedRun& run) {
        return fmt::format(R"({{{}, "checked_for_regressions": {}}})", runMembers(*run),
                           &run != comparison.runs.data() && canRegress(comparison.runs.front()->setup, run->setup));
    };
    const auto differenceJson = [](const SetupDifference& difference) {
        return fmt::format(R"({{"what": {}, "values": {}}})", valueJson(difference.what), textsOf(difference.values));
    };
    out << fmt::format(
               R"({{"runs": {}, "differences": {}, "regressions": {}, "winners": {}, "best_single_choice": {}, )"
               R"("configs": {}}})",
               arrayOf(comparison.runs, runJson), arrayOf(comparison.differences, differenceJson),
               textsOf(comparison.regressions), arrayOf(comparison.winners, chosen),
               chosen(comparison.bestSingleChoice), arrayOf(comparison.configs, compared))
        << '\n';
}

} // namespace ks
