#include "core/results/ship.h"

#include "app/cli/command.h"
#include "app/cli/store_options.h"
#include "app/cli/text_table.h"
#include "core/results/labels.h"

#include <fmt/core.h>

namespace ks::cli {
namespace {

class ShipCommand : public Command {
public:
    explicit ShipCommand(Options& options) : m_store(options)
    {
        options.add("RUN", m_runs, fmt::format("{}; one for each device and problem size", StoreOptions::runHelp));
        options.flag("--single", m_single, "Ship one config for all the runs: the one whose largest loss is least");
        options.choice("--format", m_format, {"header", "json"}, "By default json to NAME.json, and else a C++ header");
        options.add("-o,--output", m_output, "Write this file, not standard output");
    }

    ExitStatus run() override
    try {
        if (m_runs.empty())
            throw Error("name the runs to ship, such as `kscope ship latest`; `kscope results` lists them");
        const std::vector<SharedRun> runs = m_store.load(m_runs);
        const auto picks = m_single && runs.size() > 1 ? pickSingleChoice(compareRuns(runs)) : pickWinners(runs);
        for (const Pick& pick : picks) {
            for (const std::string& caveat : pick.caveats)
                fmt::print(stderr, "{}\n", printable(runTitle(pick.run->spec->name, pick.run->setup) + ": " + caveat));
        }

        const bool isJson = m_format.empty() ? m_output.ends_with(".json") : m_format == "json";
        m_store.write(m_output, m_runs,
                      [&](std::ostream& out) { ship(out, picks, isJson ? ShipFormat::Json : ShipFormat::Header); });
        return ExitStatus::Done;
    } catch (const NothingToShip& nothing) {
        fmt::print(stderr, "kscope: {}\n", printable(nothing.cause()));
        return ExitStatus::AnswerIsNo;
    }

private:
    StoreOptions m_store;
    std::vector<std::string> m_runs;
    bool m_single = false;
    std::string m_format;
    std::string m_output;
};

const Registration<ShipCommand> registration(CommandGroup::Results, "ship",
                                             "Write the winners, by device and problem size, as a C++ header or JSON");

} // namespace
} // namespace ks::cli
