#include "app/cli/command.h"
#include "app/cli/text_table.h"
#include "core/workspace/compile_target.h"

#include <fmt/format.h>

#include <iostream>

namespace ks::cli {
namespace {

void listTargets()
{
    TextTable table({"", ""});
    for (const std::string& name : targetNames())
        table.add({name, describeTarget(name)});
    table.print(std::cout);
    std::cerr << "Your own targets go in " << userTargetFolder().string() << '\n';
}

void showTarget(const Target& target)
{
    std::cout << printable(target.title) << "\n\n";
    TextTable constants({"Constant", ">Value"});
    for (const auto& [name, value] : target.constants)
        constants.add({name, toText(value)});
    constants.print(std::cout);

    for (const Lookup& lookup : target.lookups) {
        std::cout << fmt::format("\n{}, by {}:", lookup.name, lookup.input);
        for (const auto& [key, value] : lookup.values)
            std::cout << printable(fmt::format(" {}={}", key, toText(value)));
        std::cout << '\n';
    }
    for (const auto& [name, expression] : target.derived)
        std::cout << fmt::format("\n{} = {}\n", name, printable(expression.text()));
    for (const Rule& rule : target.rules) {
        std::cout << fmt::format("\n{}({})\n", rule.name, fmt::join(target.needsOf(rule), ", "));
        if (!rule.help.empty())
            std::cout << "  " << printable(rule.help) << '\n';
        if (rule.condition)
            std::cout << "  requires " << printable(rule.condition->text()) << '\n';
        if (!rule.also.empty())
            std::cout << fmt::format("  applies {}\n", fmt::join(rule.also, ", "));
    }
}

class Targets : public Command {
public:
    explicit Targets(Options& options)
    {
        options.add("TARGET", m_target, "A target's name, its .toml file or a device such as cuda:0, to show in full");
    }

    ExitStatus run() override
    {
        if (m_target.empty())
            listTargets();
        else
            showTarget(*resolveTarget(m_target));
        return ExitStatus::Done;
    }

private:
    std::string m_target;
};

const Registration<Targets> registration(CommandGroup::Hardware, "targets",
                                         "List the hardware targets, or show one's constants and rules");

} // namespace
} // namespace ks::cli
