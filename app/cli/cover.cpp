#include "app/cli/command.h"
#include "app/cli/plan_options.h"
#include "core/tile/loads.h"

#include <iostream>

namespace ks::cli {
namespace {

class CoverCommand : public Command {
public:
    explicit CoverCommand(Options& options) : m_spec(options)
    {
        options.add("WORDS", m_words, "After a SPEC, a config; after a load, further loads");
        options.add("--output", m_output, "The output's axes, as in m=8,n=8: also show the contraction");
        options.footer("In place of SPEC, give loads: kscope cover k=16,n=2 k=16,n=16 k=8\n"
                       "Prints the step that covers them all, then how many of each load fill it.\n"
                       "Exits with 1 when the operands list their contracted axes in different orders.");
    }

    ExitStatus run() override
    {
        const LoadSet loads = readLoads();
        const auto contraction = loads.output ? std::optional(contractionOf(loads)) : std::nullopt;
        // A dynamic extent has no multiple, but it does contract.
        if (loads.isStatic() || !contraction) {
            const Cover cover = coverOf(loads);
            std::cout << cover.step.text() << '\n';
            for (const std::uint64_t count : cover.counts)
                std::cout << count << '\n';
        }
        if (!contraction)
            return ExitStatus::Done;
        for (const auto& [label, text] : describe(*contraction))
            std::cout << label << ": " << text << '\n';
        return contraction->ordersAgree ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

private:
    LoadSet readLoads()
    {
        const std::filesystem::path first = m_spec.request().path;
        if (std::error_code ignored; first.string().find('=') != std::string::npos && !exists(first, ignored)) {
            m_words.insert(m_words.begin(), first);
            return parseLoads(m_words, m_output);
        }
        if (!m_output.empty())
            throw Error("--output goes with loads on the command line; in a spec, give one load output = true");
        const auto document = m_spec.open();
        return loadsOf(*document->spec, chosenConfig(m_spec, *document, m_words));
    }

    SpecOptions m_spec;
    std::vector<std::string> m_words;
    std::string m_output;
};

const Registration<CoverCommand> registration(CommandGroup::Tiles, "cover", "Find the step that covers a set of loads");

} // namespace
} // namespace ks::cli
