#include "core/results/ship.h"

#include "core/results/formats/cpp_text.h"
#include "core/results/labels.h"
#include "core/results/record_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace ks {
namespace {

/// All that is shipped of a run. Each list has the same names in every winner.
struct Winner {
    std::vector<NamedValue> size;
    std::vector<NamedValue> config;
    std::vector<NamedValue> facts;
    std::string device;
};

Winner winnerOf(const Pick& pick)
{
    const RunRecord& run = *pick.run;
    const Result& result = *pick.result;
    Winner winner{.size = run.setup.constants,
                  .facts = {{"id", configId(*run.spec, result.config)},
                            {"time_ms", result.measurement.timing->median},
                            {"loss", pick.loss},
                            {"configs_measured", std::ssize(run.results)},
                            {"ties", static_cast<std::int64_t>(pick.ties)},
                            {"verified", result.measurement.verified},
                            {"method", methodLabel(run.setup)},
                            {"caveats", fmt::to_string(fmt::join(pick.caveats, " "))},
                            {"source_hash", run.setup.sourceHash},
                            {"compile_command", result.compileCommand}},
                  .device = run.setup.device};
    std::ranges::sort(winner.size, {}, &NamedValue::name);
    for (std::size_t i = 0; const Dimension& dimension : run.spec->dimensions)
        winner.config.push_back({dimension.name, dimension.values[result.config[i++]]});
    return winner;
}

std::vector<Winner> winnersOf(std::span<const Pick> picks)
{
    if (picks.empty())
        throw Error("there is no run to ship");

    const auto haveSameNames = [](const auto& a, const auto& b) {
        return std::ranges::equal(a, b, {}, &NamedValue::name, &NamedValue::name);
    };
    std::vector<Winner> winners;
    std::set<std::string> titles;
    const RunRecord& first = *picks.front().run;
    for (const Pick& pick : picks) {
        const SharedRun& run = pick.run;
        const Winner& winner = winners.emplace_back(winnerOf(pick));
        const std::string title = runTitle(run->spec->name, run->setup);
        if (run->spec->name != first.spec->name || !haveSameNames(winner.config, winners.front().config) ||
            !haveSameNames(winner.size, winners.front().size))
            throw Error(fmt::format("{} and {} differ in their kernel, dimensions or constants; ship them separately",
                                    runTitle(first.spec->name, first.setup), title));
        if (!titles.insert(title).second)
            throw Error(fmt::format("two of the runs are {}; ship one for each device and problem size", title));
    }
    return winners;
}

void writeJson(std::ostream& out, const std::string& kernel, std::span<const Winner> winners)
{
    std::vector<std::string> entries;
    for (const Winner& winner : winners) {
        std::string entry = fmt::format("    {{\n      \"device\": {},\n      \"size\": {},\n      \"config\": {}",
                                        valueJson(winner.device), jsonObject(winner.size), jsonObject(winner.config));
        for (const auto& [name, value] : winner.facts)
            entry += fmt::format(",\n      \"{}\": {}", name, valueJson(value));
        entries.push_back(entry + "\n    }");
    }
    out << fmt::format("{{\n  \"format\": \"kernelscope-winners\",\n  \"version\": 1,\n  \"kernel\": {},\n"
                       "  \"winners\": [\n{}\n  ]\n}}\n",
                       valueJson(kernel), fmt::join(entries, ",\n"));
}

/// One list of the winners as the members of a struct.
class Members {
public:
    Members(std::span<const Winner> winners, std::vector<NamedValue> Winner::* list)
    {
        std::set<std::string> taken;
        for (std::size_t i = 0; i < (winners.front().*list).size(); ++i) {
            std::vector<Value> values;
            for (const Winner& winner : winners)
                values.push_back((winner.*list)[i].value);
            m_members.emplace_back(cppName((winners.front().*list)[i].name, taken), cppValues(values));
        }
    }

    /// `pattern` for each member, with its {name}, its {type} and its {value} in one of the winners.
    std::string each(std::string_view pattern, std::string_view separator = "", std::size_t winner = 0) const
    {
        std::vector<std::string> texts;
        texts.reserve(m_members.size());
        for (const auto& [name, values] : m_members)
            texts.push_back(fmt::format(fmt::runtime(pattern), fmt::arg("name", name), fmt::arg("type", values.type),
                                        fmt::arg("value", values.literals[winner])));
        return fmt::to_string(fmt::join(texts, separator));
    }

private:
    std::vector<std::pair<std::string, CppValues>> m_members;
};

// Users' text goes only into names and string literals: in a comment it could end the line or continue it.
constexpr std::string_view headerPattern =
    R"(// The chosen configs by device and problem size, written by Kernelscope. Needs C++17.
#pragma once

#include <cstdint>
#include <string_view>

namespace {space} {{

struct Size {{
{size}}};

struct Config {{
{config}}};

struct Winner {{
    std::string_view device;
    Size size;
    Config config;
{facts}}};

inline constexpr Winner winners[] = {{
{winners}}};

// Null where this device was not measured at this size. Set the size member by member, so that none is swapped.
constexpr const Winner* find(std::string_view device, [[maybe_unused]] const Size& size)
{{
    for (const Winner& winner : winners) {{
        if (winner.device == device{conditions})
            return &winner;
    }}
    return nullptr;
}}

}} // namespace {space}
)";

void writeHeader(std::ostream& out, const std::string& kernel, std::span<const Winner> winners)
{
    const Members size(winners, &Winner::size);
    const Members config(winners, &Winner::config);
    const Members facts(winners, &Winner::facts);

    std::string entries;
    for (std::size_t i = 0; i < winners.size(); ++i)
        entries +=
            fmt::format("    {{\n        {},\n        {{{}}},\n        {{{}}},\n{}    }},\n",
                        cppString(winners[i].device), size.each("/*{name}*/ {value}", ", ", i),
                        config.each("/*{name}*/ {value}", ", ", i), facts.each("        /*{name}*/ {value},\n", "", i));

    constexpr std::string_view declaration = "    {type} {name};\n";
    std::set<std::string> taken;
    out << fmt::format(headerPattern, fmt::arg("space", cppName(kernel + "_winners", taken)),
                       fmt::arg("size", size.each(declaration)), fmt::arg("config", config.each(declaration)),
                       fmt::arg("facts", facts.each(declaration)), fmt::arg("winners", entries),
                       fmt::arg("conditions", size.each(" && winner.size.{name} == size.{name}")));
}

} // namespace

std::vector<Pick> pickWinners(std::span<const SharedRun> runs)
{
    std::vector<Pick> picks;
    for (const SharedRun& run : runs) {
        Answer answer = answerOf(*run);
        if (!answer.winner)
            throw NothingToShip(runTitle(run->spec->name, run->setup) + " has no config that succeeded");
        picks.push_back({run, &run->results[*answer.winner], 1, answer.ties.size(), std::move(answer.caveats)});
    }
    return picks;
}

std::vector<Pick> pickSingleChoice(const Comparison& comparison)
{
    if (!comparison.bestSingleChoice)
        throw NothingToShip("no config succeeded in every run");
    std::vector<Pick> picks;
    for (const ComparedResult& choice : comparison.configs[*comparison.bestSingleChoice].in) {
        const SharedRun& run = comparison.runs[picks.size()];
        const Answer answer = answerOf(*run);
        const auto index = static_cast<std::size_t>(choice.result - run->results.data());
        const bool isAmongTheBest = index == answer.winner || std::ranges::count(answer.ties, index) > 0;
        picks.push_back({run, choice.result, *choice.loss, isAmongTheBest ? answer.ties.size() : 0,
                         caveatsOf(*run, choice.result->measurement)});
    }
    return picks;
}

void ship(std::ostream& out, std::span<const Pick> picks, ShipFormat format)
{
    const std::vector<Winner> winners = winnersOf(picks);
    (format == ShipFormat::Header ? writeHeader : writeJson)(out, picks.front().run->spec->name, winners);
}

} // namespace ks
