// Times whole commands, start-up included, on made-up inputs of a usual size and of ten times that.
#include "core/base/installation.h"
#include "tests/support/fixtures.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QProcess>

#include <fmt/format.h>

#include <map>
#include <random>

using namespace ks;
using namespace ks::test;

namespace {

/// About 100,000 rows a unit of scale, and an own mapping of a million planes.
std::string specOf(int scale)
{
    return fmt::format(R"([kernel]
name = "made_up"
[dims]
a.range = {{ from = 1, to = {0} }}
block_x.range = {{ from = 32, to = 1024, step = 32 }}
c.range = {{ from = 1, to = 40 }}
[derived]
work = "a * c % 97"
[constraints]
exprs = ["block_x * c <= 32768", "(a + c) % 5 != 0"]
[tiling]
order = "custom"
cubes = "{0} * 10000"
planes_per_cube = 1
axes = [{{ name = "M", extent = "{0} * 10", index = "cube / 1000" }}, {{ name = "N", extent = 1000, index = "cube % 1000" }}]
)",
                       100 * scale);
}

/// A Kernel Tuner cache of 10,000 results a unit of scale.
std::string recordingOf(int scale, unsigned seed)
{
    std::mt19937 random(seed);
    std::vector<std::string> entries;
    for (int i = 0; i < 10'000 * scale; ++i) {
        std::vector<double> times(16);
        for (double& time : times)
            time = 1 + (i * 7919 % 1000) * 1e-2 + static_cast<double>(random() % 1000) * 1e-5;
        entries.push_back(fmt::format(R"("{0},{1}": {{"a": {0}, "b": {1}, "time": {2}, "times": [{3}]}})", i / 100,
                                      i % 100, times[0], fmt::join(times, ", ")));
    }
    return fmt::format(
        R"({{"device_name": "Made up", "kernel_name": "made_up", "tune_params_keys": ["a", "b"], "cache": {{{}}}}})",
        fmt::join(entries, ",\n"));
}

double millisecondsFor(const QString& command, const Scratch& folder)
{
    QStringList words = QProcess::splitCommand(command);
    QProcess process;
    process.setWorkingDirectory(folder.path().c_str());
    process.setStandardOutputFile(folder.path("output").c_str());
    QElapsedTimer clock;
    clock.start();
    const std::filesystem::path program = programPath(words.takeFirst().toStdString());
    process.start(program.c_str(), words);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit || process.exitCode() > 1)
        throw Error(command.toStdString() + ": " + process.readAllStandardError().toStdString());
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList commands{"kscope count .",
                               "kscope list .",
                               "kscope list . --sort work --format csv",
                               "kscope info .",
                               "kscope why . a=4 block_x=1024 c=36",
                               "kscope count . --target h100",
                               "kscope map . a=1 block_x=32 c=1",
                               "kscope import a.json",
                               "kscope results latest",
                               "kscope compare a.json b.json",
                               "kscope export latest --format csv",
                               "kscope ship latest",
                               "kscope run a.json --strategy guided --budget 100",
                               "kernelscope . --screenshot w.png",
                               "kernelscope . --page tiles --screenshot w.png",
                               "kernelscope a.json --page profile --screenshot w.png",
                               "kernelscope a.json --page results --screenshot w.png"};
    std::map<QString, std::vector<double>> times;
    for (const int scale : {1, 10}) {
        const ScratchHome folder;
        folder.write("kernel.toml", specOf(scale));
        folder.write("a.json", recordingOf(scale, 1));
        folder.write("b.json", recordingOf(scale, 2));
        for (const QString& command : commands)
            times[command].push_back(millisecondsFor(command, folder));
    }
    fmt::print("{:<56}{:>8}{:>8}\n", "Milliseconds", "usual", "10x");
    for (const QString& command : commands)
        fmt::print("{:<56}{:8.0f}\n", command.toStdString(), fmt::join(times[command], ""));
}
