#include "app/cli/command.h"
#include "app/cli/empty_space.h"
#include "app/cli/spec_options.h"

#include <iostream>

namespace ks::cli {
namespace {

class CountCommand : public Command {
public:
    explicit CountCommand(Options& options) : m_spec(options) {}

    ExitStatus run() override
    {
        const auto document = m_spec.open();
        std::cout << m_spec.rows(*document)->count().toString() << '\n';
        explainIfEmpty(*document);
        return ExitStatus::Done;
    }

private:
    SpecOptions m_spec;
};

const Registration<CountCommand> registration(CommandGroup::Spaces, "count", "Print the number of configs");

} // namespace
} // namespace ks::cli
