#include "app/cli/command.h"
#include "core/spec/starter_spec.h"

#include <iostream>

namespace ks::cli {
namespace {

class Init : public Command {
public:
    explicit Init(Options& options)
    {
        options.required("SOURCE", m_source, "A .cu or .cl file");
        options.add("--kernel", m_kernel, "Which of its kernels; by default the first");
        options.add("-o,--output", m_output,
                    "The file to write, which must not exist; by default kernel.toml beside SOURCE");
    }

    ExitStatus run() override
    {
        std::cout << writeStarterSpec({m_source, m_kernel, m_output}).string() << '\n';
        std::cerr << "Its values, sizes and launch are guesses. Check them, then profile it with `kscope run`.\n";
        return ExitStatus::Done;
    }

private:
    std::string m_source;
    std::string m_kernel;
    std::string m_output;
};

const Registration<Init> registration(CommandGroup::Spaces, "init", "Write a starter spec from a kernel's signature");

} // namespace
} // namespace ks::cli
