#include "app/cli/command.h"
#include "app/cli/empty_space.h"
#include "app/cli/spec_options.h"
#include "core/space/config_id.h"
#include "core/space/export.h"
#include "core/space/grouping.h"
#include "core/space/query.h"
#include "core/space/sampling.h"
#include "core/space/selection.h"

#include <fmt/core.h>

#include <iostream>

namespace ks::cli {
namespace {

Count parseRowCount(std::string_view option, const std::string& digits)
{
    if (const auto count = Count::parse(digits))
        return *count;
    throw Error(fmt::format("{} takes a whole number from 0 up, not '{}'", option, digits));
}

class ListCommand : public Command {
public:
    explicit ListCommand(Options& options) : m_spec(options)
    {
        options.add("--sort", m_sort, "COLUMN or COLUMN:desc: a dimension, a derived value or any other column");
        options.add("--offset", m_offset, "Skip this many rows");
        options.add("--limit", m_limit, "Print at most this many rows");
        options.choice("--format", m_format, {"text", "csv", "json"}, "How to print them");
        options.add("--column", m_columns, "Also print this column, such as a derived value (repeatable)");
        options.flag("--spec-keys", m_onePerSpecKey, "Print one row for each spec key, that is, for each compile");
        options.add("--sample", m_sample, "Print a uniform random sample of this many rows");
        options.add("--seed", m_seed, "The sample's seed (default 0)");
        options.add("--id", m_id, "Print only the row with this ID; exit 1 if there is none");
    }

    ExitStatus run() override
    {
        const Count first = parseRowCount("--offset", m_offset);
        const auto document = m_spec.open();
        const std::vector<Column> columns = columnsNamed(m_columns, *document->spec, document->columns);
        const Rows rows = chosenRows(*document);
        const Count end = m_limit.empty() ? rows->count() : first + parseRowCount("--limit", m_limit);
        const RowFormat format = m_format == "csv"    ? RowFormat::Csv
                                 : m_format == "json" ? RowFormat::Json
                                                      : RowFormat::Text;
        writeRows(std::cout, selectRows(rows, {{first, end}}), format, columns);

        explainIfEmpty(*document);
        if (m_id.empty() || rows->count() != 0)
            return ExitStatus::Done;
        std::cerr << "kscope: no row has the ID " << m_id << '\n';
        return ExitStatus::AnswerIsNo;
    }

private:
    Rows chosenRows(const Document& document) const
    {
        Rows rows = m_spec.rows(document);
        if (!m_id.empty()) {
            const Count row = findId(rows, m_id).value_or(rows->count());
            rows = selectRows(rows, {{row, row + 1}});
        }
        if (m_onePerSpecKey)
            rows = specKeyRows(rows);
        if (m_sample)
            rows = sampleRows(rows, *m_sample, m_seed.value_or(0));
        return sortRows(rows, parseSortKey(m_sort), document.columns);
    }

    SpecOptions m_spec;
    std::string m_sort;
    std::string m_offset = "0"; // Row numbers pass 64 bits.
    std::string m_limit;
    std::string m_format = "text";
    std::vector<std::string> m_columns;
    bool m_onePerSpecKey = false;
    std::optional<std::uint64_t> m_sample;
    std::optional<std::uint64_t> m_seed;
    std::string m_id;
};

const Registration<ListCommand> registration(CommandGroup::Spaces, "list", "Print the configs with their IDs");

} // namespace
} // namespace ks::cli
