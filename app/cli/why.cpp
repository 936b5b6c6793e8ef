#include "core/space/why.h"

#include "app/cli/command.h"
#include "app/cli/empty_space.h"
#include "app/cli/spec_options.h"
#include "app/cli/text_table.h"
#include "core/base/text.h"
#include "core/space/config_id.h"

#include <fmt/core.h>

namespace ks::cli {
namespace {

constexpr std::size_t nearestShown = 5;

void printBroken(const Constraint& constraint, const std::string& numbers)
{
    const SourceLocation& where = constraint.expression.where();
    std::string origin = constraint.rule;
    if (origin.empty())
        origin = where.line > 0 ? fmt::format("{}:{}", where.file, where.line) : where.file;
    fmt::print("\nBreaks {}{}\n    {}\n", printable(constraint.expression.text()),
               origin.empty() ? "" : "  (" + printable(origin) + ")", printable(numbers));
}

void printNearest(const RowSource& rows, const Config& config)
{
    const KernelSpec& spec = *rows.spec();
    const std::vector<Config> nearest = rows.nearest(config, nearestShown);
    fmt::print("\n{}\n", nearest.empty() ? "No config is valid." : "Nearest valid configs:");
    for (const Config& row : nearest) {
        fmt::print("  {}\n    {}\t{}\n", changesText(spec, config, row), configId(spec, row), configText(spec, row));
    }
}

class WhyCommand : public Command {
public:
    explicit WhyCommand(Options& options) : m_spec(options)
    {
        options.add("CONFIG", m_words, "NAME=VALUE for each dimension that has several values, or an ID");
        options.footer("Exits 0 if the config is in the space and 1 if it is not.");
    }

    ExitStatus run() override
    {
        const auto document = m_spec.open();
        const KernelSpec& spec = *document->spec;
        const Config config = parseConfigOrId(document->rows, m_words);
        const Rows rows = m_spec.rows(*document);
        fmt::print("{}\t{}\n", configId(spec, config), configText(spec, config));
        if (const auto row = rows->rowOf(config)) {
            fmt::print("Valid: row {} of {} (--offset {}).\n", groupDigits(*row + 1), groupDigits(rows->count()),
                       row->toString());
            return ExitStatus::Done;
        }

        std::vector<Constraint> constraints = document->activeConstraints();
        for (const Expression& filter : m_spec.filters(*document))
            constraints.push_back({filter, "--where"});
        const auto broken = brokenConstraints(spec, constraints, config, document->columns);
        fmt::print("{}\n", broken.empty() ? "Not in the recording." : "Not in the space.");
        for (const auto& [index, numbers] : broken)
            printBroken(constraints[index], numbers);
        printNearest(*rows, config);
        explainIfEmpty(*document);
        return ExitStatus::AnswerIsNo;
    }

private:
    SpecOptions m_spec;
    std::vector<std::string> m_words;
};

const Registration<WhyCommand> registration(CommandGroup::Spaces, "why",
                                            "Say which constraints leave a config out, and what is near it");

} // namespace
} // namespace ks::cli
