#include "app/cli/command.h"
#include "app/cli/empty_space.h"
#include "app/cli/spec_options.h"
#include "app/cli/store_options.h"
#include "app/cli/text_table.h"
#include "core/results/labels.h"
#include "core/run/stored_results.h"
#include "core/space/config_id.h"
#include "core/space/export.h"
#include "core/space/grouping.h"
#include "core/space/query.h"
#include "core/space/sampling.h"
#include "core/space/selection.h"
#include "core/workspace/result_columns.h"

#include <fmt/core.h>

#include <algorithm>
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
    explicit ListCommand(Options& options) : m_spec(options), m_store(options)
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
        options.footer("--where, --sort and --column also take time_ms, speed, status and the other columns of the\n"
                       "stored results, on the device that the spec last ran on.");
    }

    ExitStatus run() override
    {
        const Count first = parseRowCount("--offset", m_offset);
        Document document = *m_spec.open();
        offerStoredResults(document);
        const std::vector<Column> columns = columnsNamed(m_columns, *document.spec, document.columns);
        const Rows rows = chosenRows(document);
        const Count end = m_limit.empty() ? rows->count() : first + parseRowCount("--limit", m_limit);
        const RowFormat format = m_format == "csv"    ? RowFormat::Csv
                                 : m_format == "json" ? RowFormat::Json
                                                      : RowFormat::Text;
        writeRows(std::cout, selectRows(rows, {{first, end}}), format, columns);

        explainIfEmpty(document);
        if (m_id.empty() || rows->count() != 0)
            return ExitStatus::Done;
        std::cerr << "kscope: no row has the ID " << m_id << '\n';
        return ExitStatus::AnswerIsNo;
    }

private:
    /// Reads the store only where an option names one of its columns.
    void offerStoredResults(Document& document) const
    {
        ResultColumns results(document.spec);
        const auto added = addColumns(document.columns, results.columns(), *document.spec);
        std::vector<std::string> named = m_columns;
        named.push_back(parseSortKey(m_sort).column);
        for (const Expression& filter : m_spec.filters(document))
            std::ranges::copy(filter.names(), std::back_inserter(named));
        if (std::ranges::none_of(named, [&](const std::string& name) { return added.contains(name); }))
            return;

        const std::vector<RunRecord> records = storedRecords(m_store.open(Store::Access::Read), document.rows);
        if (records.empty()) {
            const char* advice = document.spec->sizes.empty() ? "" : ", and choose one of the [[sizes]] with --set";
            throw Error(
                fmt::format("no stored result holds for this source and these constants; measure with `kscope run`{}",
                            advice),
                {document.spec->file});
        }
        const RunRecord& newest = records.front();
        results.reset(&newest);
        std::cerr << printable(runTitle(newest.spec->name, newest.setup) + ", " + methodLabel(newest.setup)) << '\n';
    }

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
    StoreOptions m_store;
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
