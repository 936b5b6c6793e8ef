#include "app/cli/command.h"
#include "app/cli/empty_space.h"
#include "app/cli/spec_options.h"
#include "app/cli/text_table.h"
#include "core/base/text.h"
#include "core/space/export.h"
#include "core/space/query.h"
#include "core/space/selection.h"
#include "core/workspace/compile_batch.h"

#include <QStringList>

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace ks::cli {
namespace {

/// Prints a line as each config ends, so its columns have fixed widths.
class ReportPrinter {
public:
    ReportPrinter(const KernelSpec& spec, const std::vector<Column>& columns, bool json)
        : m_spec(spec), m_columns(columns), m_json(json)
    {}

    void print(const Config& config, const CompileReport& report)
    {
        if (m_json)
            printJson(config, report);
        else
            printText(config, report);
        std::cout.flush();
        ++m_printed;
        m_succeeded += report.status == Status::Ok;
    }

    std::uint64_t printed() const { return m_printed; }
    std::uint64_t succeeded() const { return m_succeeded; }

private:
    void printJson(const Config& config, const CompileReport& report) const
    {
        std::cout << fmt::format(R"({{"id": "{}", "config": {})", configId(m_spec, config), configJson(m_spec, config));
        for (const Column& column : m_columns) {
            const auto value = column.value(config);
            std::cout << fmt::format(R"(, "{}": {})", column.name == "compile_status" ? "status" : column.name,
                                     value && value != Value("") ? valueJson(*value) : "null");
        }
        std::cout << fmt::format(R"(, "message": {}}})", valueJson(report.message)) << '\n';
    }

    void printText(const Config& config, const CompileReport& report) const
    {
        constexpr auto line = "{:<19}  {:<14}  {:>9}  {:>7}  {:>6}  {:>9}  {:<22}  {:>7}  {}\n";
        if (m_printed == 0) {
            std::cout << fmt::format(line, "ID", "Status", "Registers", "Shared", "Spills", "Occupancy", "Limiter",
                                     "Waves", "Config");
        }
        const auto cell = [&](std::string_view name) {
            const auto value = std::ranges::find(m_columns, name, &Column::name)->value(config);
            return value ? toText(*value) : "-";
        };
        std::cout << fmt::format(
            line, configId(m_spec, config), nameOf(report.status), cell("registers"), cell("shared_bytes"),
            cell("spill_bytes"), report.occupancy ? fmt::format("{:.1f}%", 100 * report.occupancy->fraction) : "-",
            cell("limiter"), report.waves ? fmt::format("{:.2f}", *report.waves) : "-", configText(m_spec, config));
        for (const QString& note : QString::fromStdString(report.message).split('\n', Qt::SkipEmptyParts))
            std::cout << "  " << printable(note.toStdString()) << '\n';
        if (!report.sameAs.empty())
            std::cout << "  same binary and launch as " << report.sameAs << '\n';
    }

    const KernelSpec& m_spec;
    const std::vector<Column>& m_columns;
    bool m_json;
    std::uint64_t m_printed = 0;
    std::uint64_t m_succeeded = 0;
};

class Compile : public Command {
public:
    explicit Compile(Options& options) : m_spec(options)
    {
        options.add("--sort", m_sort, "COLUMN or COLUMN:desc, such as occupancy:desc");
        options.add("--limit", m_limit, "Print no more than this many configs");
        options.add("--timeout", m_timeout, "Seconds that one compile may take (default 60)");
        options.choice("--show", m_show, {"input", "log", "ptx"},
                       "Print this for the first config in place of the table");
        options.flag("--json", m_json, "One JSON object a line");
        options.footer("--target is required. --where and --sort also take registers, shared_bytes, spill_bytes,\n"
                       "occupancy, limiter, waves, compile_status and same_as.");
    }

    ExitStatus run() override
    {
        if (m_timeout && !(*m_timeout > 0))
            throw Error("--timeout takes a number of seconds above 0");
        Document document = *m_spec.open();
        CompileService service(m_timeout ? Seconds(*m_timeout) : RunOptions().timeout);
        const CompileBatch batch(document, service);
        const Rows rows = chooseRows(document, batch);
        if (rows->count() == 0) {
            std::cerr << "No config is left to compile.\n";
            explainIfEmpty(document);
            return ExitStatus::AnswerIsNo;
        }
        if (!m_show.empty())
            return showListing(batch.listing(rows->at(0)));
        if (const std::string obstacle = occupancyObstacle(*document.target); !obstacle.empty())
            std::cerr << "kscope: " << obstacle << '\n';

        ReportPrinter printer(*document.spec, m_columns, m_json);
        if (m_reports->size() == 0) {
            batch.compile(*rows, *m_reports, std::bind_front(&ReportPrinter::print, &printer));
        } else {
            rows->visit(0, [&](const Config& config) {
                printer.print(config, *m_reports->find(config));
                return true;
            });
        }
        std::cerr << fmt::format("{} of {} can launch on {}\n", groupDigits(printer.succeeded()),
                                 countOf(printer.printed(), "config"), printable(document.target->title));
        return printer.succeeded() > 0 ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

private:
    /// Compiles first only where a filter or the sort needs the figures, and then only what the other filters leave.
    Rows chooseRows(Document& document, const CompileBatch& batch) const
    {
        const auto added = addColumns(document.columns, m_columns, *document.spec);
        const auto needsCompile = [&added](const std::string& name) { return added.contains(name); };
        std::vector<Expression> early;
        std::vector<Expression> late;
        for (const Expression& filter : m_spec.filters(document))
            (std::ranges::any_of(filter.names(), needsCompile) ? late : early).push_back(filter);
        const SortKey sort = parseSortKey(m_sort);

        Rows rows = filterRows(document.rows, early, document.columns);
        if (!late.empty() || needsCompile(sort.column)) {
            checkCompiledRows(rows->count());
            std::cerr << "Compiling " << countOf(rows->count(), "config") << '\n';
            batch.compile(*rows, *m_reports);
            rows = filterRows(rows, late, document.columns);
        }
        rows = sortRows(rows, sort, document.columns);
        return m_limit ? selectRows(rows, {{0, std::min<Count>(*m_limit, rows->count())}}) : rows;
    }

    ExitStatus showListing(const Compiled& compiled) const
    {
        std::cout << (m_show == "input" ? compiled.input : m_show == "log" ? compiled.log : compiled.ptx);
        if (compiled.failure.empty())
            return ExitStatus::Done;
        std::cerr << "kscope: " << compiled.failure << '\n';
        return ExitStatus::AnswerIsNo;
    }

    SpecOptions m_spec;
    std::string m_sort;
    std::optional<std::uint64_t> m_limit;
    std::optional<double> m_timeout;
    std::string m_show;
    bool m_json = false;
    std::shared_ptr<CompileReports> m_reports = std::make_shared<CompileReports>();
    std::vector<Column> m_columns = compileColumns(m_reports);
};

const Registration<Compile> registration(CommandGroup::Hardware, "compile",
                                         "Compile configs for a target, with no GPU: registers, spills and occupancy");

} // namespace
} // namespace ks::cli
