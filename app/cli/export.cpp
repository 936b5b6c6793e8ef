#include "core/results/export.h"

#include "app/cli/command.h"
#include "app/cli/store_options.h"

namespace ks::cli {
namespace {

class ExportCommand : public Command {
public:
    explicit ExportCommand(Options& options) : m_store(options)
    {
        options.required("RUN", m_run, StoreOptions::runHelp);
        options.choice("--format", m_format, {"csv", "t4", "run"},
                       "By default csv to standard output or NAME.csv, t4 to NAME.t4.json, and else a run file");
        options.add("-o,--output", m_output, "Write this file, not standard output");
    }

    ExitStatus run() override
    {
        const SharedRun record = m_store.load(m_run);
        m_store.write(m_output, {&m_run, 1}, [&](std::ostream& out) { exportRun(out, *record, format()); });
        return ExitStatus::Done;
    }

private:
    ExportFormat format() const
    {
        if (m_format == "csv" || (m_format.empty() && (m_output.empty() || m_output.ends_with(".csv"))))
            return ExportFormat::Csv;
        if (m_format == "t4" || (m_format.empty() && m_output.ends_with(".t4.json")))
            return ExportFormat::T4;
        return ExportFormat::RunFile;
    }

    StoreOptions m_store;
    std::string m_run;
    std::string m_format;
    std::string m_output;
};

const Registration<ExportCommand> registration(CommandGroup::Results, "export",
                                               "Write a run as CSV, as T4, or whole for another copy to import");

} // namespace
} // namespace ks::cli
