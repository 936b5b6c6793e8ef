#include "app/cli/command.h"
#include "core/spec/t1_spec.h"
#include "core/spec/toml_writer.h"

#include <iostream>

namespace ks::cli {
namespace {

class Convert : public Command {
public:
    explicit Convert(Options& options)
    {
        options.required("T1", m_input, "A T1 input file, as Kernel Tuner, KTT and BAT use");
        options.add("OUTPUT,-o,--output", m_output, "The file to write, which must not exist; else standard output");
    }

    ExitStatus run() override
    {
        const KernelSpec spec = parseT1Spec(readFile(m_input, maxSpecBytes), m_input);
        if (m_output.empty())
            std::cout << t1AsToml(spec, {});
        else
            writeNewFile(m_output, t1AsToml(spec, std::filesystem::absolute(m_output).parent_path()));
        if (!spec.whyNotRunnable.empty())
            std::cerr << m_input << ": the space is converted, but " << spec.whyNotRunnable << '\n';
        return ExitStatus::Done;
    }

private:
    std::string m_input;
    std::string m_output;
};

const Registration<Convert> registration(CommandGroup::Spaces, "convert", "Turn a T1 input file into a kernel.toml");

} // namespace
} // namespace ks::cli
