#include "app/cli/command.h"
#include "app/cli/spec_options.h"
#include "app/cli/text_table.h"
#include "core/base/text.h"
#include "core/space/constraint_effects.h"
#include "core/space/export.h"
#include "core/space/grouping.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace ks::cli {
namespace {

struct Summary {
    const KernelSpec& spec;
    Count rows;
    Count unfilteredRows;
    Count specKeys;
    ValueCounts valueCounts;
    std::vector<Constraint> constraints;
    std::vector<ConstraintEffect> effects;
    std::vector<std::size_t> conflict;
};

Summary summarise(const Document& document, const Rows& rows)
{
    Summary summary{*document.spec, rows->count(), document.rows->count(), specKeyRows(rows)->count(),
                    rows->valueCounts()};
    if (document.recording) // Its rows do not follow from constraints.
        return summary;
    summary.constraints = document.activeConstraints();
    summary.effects = constraintEffects(document.spec, summary.constraints);
    if (summary.unfilteredRows == 0)
        summary.conflict = conflictingConstraints(document.spec, summary.constraints);
    return summary;
}

const char* roleName(const Dimension& dimension)
{
    return dimension.role == Role::Spec ? "spec" : "launch";
}

void printValues(const Summary& summary)
{
    // Past this many, a dimension's lines would bury the rest; --json has them all.
    constexpr std::size_t mostLines = 40;
    TextTable table({"Dimension", "Role", ">Value", ">Rows", ""});
    for (std::size_t d = 0; d < summary.valueCounts.size(); ++d) {
        const Dimension& dimension = summary.spec.dimensions[d];
        const std::vector<Count>& counts = summary.valueCounts[d];
        const auto unused = static_cast<std::size_t>(std::ranges::count(counts, Count(0)));
        const bool foldsUnused = unused > 8;
        std::size_t lines = 0;
        const auto add = [&](std::string value, std::string rows, std::string note) {
            const bool isFirst = lines++ == 0;
            table.add({isFirst ? dimension.name : "", isFirst ? roleName(dimension) : "", std::move(value),
                       std::move(rows), std::move(note)});
        };
        for (std::size_t i = 0; i < counts.size() && lines < mostLines; ++i) {
            if (counts[i] != 0 || !foldsUnused)
                add(toText(dimension.values[i]), groupDigits(counts[i]), counts[i] == 0 ? "unused" : "");
        }
        if (const std::size_t left = counts.size() - (foldsUnused ? unused : 0) - lines; left > 0)
            add("...", "", countOf(left, "more value") + "; see --json");
        if (foldsUnused)
            add("...", "0", countOf(unused, "unused value"));
    }
    table.print(std::cout);
}

void printConstraints(const Summary& summary)
{
    TextTable table({">Alone removes", "", "Rule", "Constraint"});
    for (std::size_t i = 0; i < summary.effects.size(); ++i) {
        const auto& [removed, isGuard, isRedundant] = summary.effects[i];
        table.add({removed ? groupDigits(*removed) : "too many to count",
                   isRedundant ? "redundant"
                   : isGuard   ? "guard"
                               : "",
                   summary.constraints[i].rule, summary.constraints[i].expression.text()});
    }
    table.print(std::cout);
}

void printText(const Summary& summary)
{
    const bool isFiltered = summary.rows != summary.unfilteredRows;
    TextTable totals({"", ""});
    totals.add({"Kernel", summary.spec.name});
    totals.add({"Raw size", groupDigits(rawSize(summary.spec))});
    totals.add({"Rows", groupDigits(summary.rows) + (isFiltered ? " of " + groupDigits(summary.unfilteredRows) : "")});
    totals.add({"Spec keys", groupDigits(summary.specKeys)});
    if (!summary.conflict.empty())
        totals.add({"Empty", conflictMessage(summary.constraints, summary.conflict)});
    totals.print(std::cout);
    std::cout << '\n';
    printValues(summary);
    if (!summary.effects.empty()) {
        std::cout << '\n';
        printConstraints(summary);
    }
}

/// Written by hand, as JSON libraries hold no integers past 64 bits.
void printJson(const Summary& summary)
{
    std::vector<std::string> dimensions;
    for (std::size_t d = 0; d < summary.valueCounts.size(); ++d) {
        const Dimension& dimension = summary.spec.dimensions[d];
        std::vector<std::string> values;
        values.reserve(dimension.values.size());
        for (std::size_t i = 0; i < dimension.values.size(); ++i) {
            values.push_back(fmt::format(R"({{"value": {}, "rows": {}}})", valueJson(dimension.values[i]),
                                         summary.valueCounts[d][i].toString()));
        }
        dimensions.push_back(fmt::format(R"({{"name": {}, "role": "{}", "values": [{}]}})", valueJson(dimension.name),
                                         roleName(dimension), fmt::join(values, ", ")));
    }
    std::vector<std::string> constraints;
    for (std::size_t i = 0; i < summary.effects.size(); ++i) {
        const auto& [expression, rule] = summary.constraints[i];
        const auto& [removed, isGuard, isRedundant] = summary.effects[i];
        constraints.push_back(
            fmt::format(R"({{"expression": {}, "rule": {}, "removes": {}, "redundant": {}, "guard": {}}})",
                        valueJson(expression.text()), rule.empty() ? "null" : valueJson(rule),
                        removed ? removed->toString() : "null", isRedundant, isGuard));
    }
    fmt::print("{{\"name\": {}, \"raw\": {}, \"rows\": {}, \"spec_keys\": {},\n \"dimensions\": [\n  {}],\n"
               " \"constraints\": [\n  {}],\n \"conflict\": [{}]}}\n",
               valueJson(summary.spec.name), rawSize(summary.spec).toString(), summary.rows.toString(),
               summary.specKeys.toString(), fmt::join(dimensions, ",\n  "), fmt::join(constraints, ",\n  "),
               fmt::join(summary.conflict, ", "));
}

class InfoCommand : public Command {
public:
    explicit InfoCommand(Options& options) : m_spec(options) { options.flag("--json", m_json, "Print JSON"); }

    ExitStatus run() override
    {
        const auto document = m_spec.open();
        (m_json ? printJson : printText)(summarise(*document, m_spec.rows(*document)));
        return ExitStatus::Done;
    }

private:
    SpecOptions m_spec;
    bool m_json = false;
};

const Registration<InfoCommand> registration(CommandGroup::Spaces, "info",
                                             "Show the rows per value and what each constraint removes");

} // namespace
} // namespace ks::cli
