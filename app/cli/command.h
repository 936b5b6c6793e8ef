#pragma once

#include "app/cli/options.h"

#include <functional>
#include <memory>

namespace ks::cli {

enum class ExitStatus { Done = 0, AnswerIsNo = 1, BadInput = 2 };

/// Headings in the help, in order.
enum class CommandGroup { Spaces, Tiles, Hardware, Profiling, Results };

/// Declares its options when constructed and runs once they are parsed. Bad input is thrown as an Error.
class Command {
public:
    virtual ~Command() = default;
    virtual ExitStatus run() = 0;
};

struct CommandEntry {
    CommandGroup group;
    std::string name;
    std::string summary;
    std::function<std::unique_ptr<Command>(Options&)> make;
};

std::vector<CommandEntry>& commandEntries();

/// A static object of this type adds a command to the program.
template <std::derived_from<Command> T>
struct Registration {
    Registration(CommandGroup group, std::string name, std::string summary)
    {
        commandEntries().push_back({group, std::move(name), std::move(summary),
                                    [](Options& options) { return std::make_unique<T>(options); }});
    }
};

} // namespace ks::cli
