#include "app/cli/command.h"
#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/base/text.h"

#include <QCoreApplication>

#include <CLI/CLI.hpp>

#include <array>
#include <iostream>

namespace ks::cli {

std::vector<CommandEntry>& commandEntries()
{
    static std::vector<CommandEntry> entries;
    return entries;
}

namespace {

ExitStatus runCommandLine(int argc, char** argv)
{
    constexpr std::array groupNames{"Spaces", "Tiles", "Hardware", "Profiling", "Results"};
    CLI::App app("Explores and profiles the configuration space of a GPU kernel.", "kscope");
    app.set_version_flag("--version", "kscope " + std::string(productVersion()));
    app.require_subcommand(0, 1);

    std::ranges::stable_sort(commandEntries(), {}, &CommandEntry::group);
    std::map<const CLI::App*, std::unique_ptr<Command>> commands;
    for (const CommandEntry& entry : commandEntries()) {
        CLI::App* subcommand = app.add_subcommand(entry.name, entry.summary);
        subcommand->group(groupNames[static_cast<std::size_t>(entry.group)]);
        Options options(*subcommand);
        commands[subcommand] = entry.make(options);
    }

    std::vector<std::string> names(commandEntries().size());
    std::ranges::transform(commandEntries(), names.begin(), &CommandEntry::name);
    if (argc > 1 && argv[1][0] != '-' && std::ranges::count(names, argv[1]) == 0)
        throw Error(unknownNameMessage("command", argv[1], names));
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? ExitStatus::Done : ExitStatus::BadInput;
    }
    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
        return ExitStatus::BadInput;
    }

    const ExitStatus status = commands[app.get_subcommands().front()]->run();
    if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout))
        throw Error("cannot write to standard output");
    return status;
}

} // namespace
} // namespace ks::cli

int main(int argc, char** argv)
{
    // Every text that we read or write is UTF-8 with a decimal point, whatever the user's locale.
    qputenv("LC_ALL", "C.UTF-8");
    int qtArgumentCount = 1;
    const QCoreApplication application(qtArgumentCount, argv);
    try {
        return static_cast<int>(ks::cli::runCommandLine(argc, argv));
    } catch (const std::bad_alloc&) {
        std::cerr << "kscope: out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << "kscope: " << error.what() << '\n';
    }
    return static_cast<int>(ks::cli::ExitStatus::BadInput);
}
