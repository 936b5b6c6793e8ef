// How busy the coordinator keeps 64 simulated workers that take 50 ms a config. All else is real: the processes and
// pipes, resolving and hashing each job, a compile request and a cache file for each config, and the store.

#include "core/workspace/profiler_run.h"
#include "tests/support/simulation.h"

#include <QCoreApplication>

#include <fmt/core.h>

#include <algorithm>

int main(int argc, char** argv)
{
    using namespace ks;
    using Work = test::Simulation::Work;
    constexpr int workers = 64;
    constexpr int configs = workers * 150;
    constexpr double target = 0.95;

    const QCoreApplication application(argc, argv);
    const test::Simulation simulation("--launch-ms=50");
    const auto document = openDocument({.path = simulation.writeSpec(test::Simulation::costs(configs))});
    RunListener nobody;
    const auto began = std::chrono::steady_clock::now();
    profileDocument(
        *document, [](const Document& all, const Progress&) { return all.rows; },
        {.devices = std::vector<std::string>(workers, "slurm:")}, nobody);
    const std::chrono::duration<double, std::milli> whole = std::chrono::steady_clock::now() - began;

    const std::vector<Work> launches = simulation.done("launch");
    double busy = 0;
    for (const Work& launch : launches)
        busy += launch.ended - launch.began;
    const double span =
        std::ranges::max(launches, {}, &Work::ended).ended - std::ranges::min(launches, {}, &Work::began).began;
    const double share = busy / (workers * span);

    fmt::print("{} configs on {} simulated workers at 50 ms a config\n", launches.size(), workers);
    fmt::print("busy from the first launch to the last: {:.1f}% (target {:.0f}%)\n", 100 * share, 100 * target);
    fmt::print("busy with starting and ending the workers counted: {:.1f}% of {:.1f} s\n",
               100 * busy / (workers * whole.count()), whole.count() / 1000);
    return share >= target ? 0 : 1;
}
