#include "tests/support/simulation.h"

#include "core/base/installation.h"

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>

namespace ks::test {
namespace fs = std::filesystem;
namespace {

std::string firstLineOf(const fs::path& file)
{
    std::string line;
    std::getline(std::ifstream(file), line);
    return line;
}

bool hasVariable(const fs::path& process, const std::string& variable)
{
    std::ifstream environment(process / "environ");
    for (std::string entry; std::getline(environment, entry, '\0');) {
        if (entry == variable)
            return true;
    }
    return false;
}

} // namespace

Simulation::Simulation(const std::string& workerOptions)
{
    const fs::path folder = programPath("kscope").parent_path().parent_path() / "tests" / "simulated";
    qputenv("PATH", QByteArray(folder.c_str()) + ':' + m_usualPath);
    setWorkerOptions(workerOptions);
}

Simulation::~Simulation()
{
    qputenv("PATH", m_usualPath);
}

void Simulation::setWorkerOptions(const std::string& options) const
{
    qputenv("SIMULATED_WORKER", fmt::format("--log={} {}", path("log").string(), options).c_str());
}

fs::path Simulation::writeSpec(const std::string& tables) const
{
    write("k.cu", "__global__ void k(float* out) { *out = COST + UNUSED + A+B+C+D+E+F+G+H+I+J+K+L+M+N+O+P+Q+R; }\n");
    return write("kernel.toml", "[kernel]\nname = 'k'\nentry = 'k'\nsource = 'k.cu'\n" + tables +
                                    "\n[[bench.args]]\nkind = 'out_f32'\nlen = 1\n");
}

std::string Simulation::costs(int count)
{
    return fmt::format("[dims.COST]\nrange = {{ from = 10, to = {}, step = 10 }}\n", 10 * count);
}

std::vector<Simulation::Work> Simulation::done(std::string_view what) const
{
    std::vector<Work> all;
    std::ifstream log(path("log"));
    std::string kind;
    std::string cost;
    for (Work work; log >> kind >> work.process >> work.began >> work.ended >> cost;) {
        if (kind == what)
            all.push_back(work);
    }
    return all;
}

std::vector<int> processesOf(const ScratchHome& home, std::string_view program)
{
    std::vector<int> processes;
    for (const fs::path& process : fs::directory_iterator("/proc")) {
        const int id = QString(process.filename().c_str()).toInt();
        if (id != 0 && id != getpid() && (program.empty() || firstLineOf(process / "comm") == program) &&
            hasVariable(process, "XDG_DATA_HOME=" + home.path("data").string()))
            processes.push_back(id);
    }
    return processes;
}

} // namespace ks::test
