// Opens recordings beside Python's json and gzip, then takes a large run through every step. All times are CPU times.
// Usage: bench_results [RECORDING...]; by default, the large ones among the real cases.

#include "core/results/load_run.h"
#include "core/results/recording.h"
#include "core/results/summary_json.h"
#include "core/workspace/result_columns.h"
#include "tests/core/results/sample_runs.h"
#include "tests/support/fixtures.h"

#include <QCoreApplication>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <random>

using namespace ks;
using namespace ks::test;
namespace fs = std::filesystem;

namespace {

constexpr int repeats = 5;

constexpr const char* pythonReader = R"(
import gzip, json, sys, time
def once():
    start = time.process_time()
    with (gzip.open if sys.argv[1].endswith(".gz") else open)(sys.argv[1], "rb") as file:
        kept = json.loads(file.read())
    return time.process_time() - start
print(1e3 * min(once() for _ in range(int(sys.argv[2]))))
)";

double millisecondsOf(const std::function<void()>& work)
{
    const std::clock_t start = std::clock();
    work();
    return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void benchmarkOpening(const std::vector<fs::path>& files)
{
    fmt::print("{:48} {:>9} {:>9} {:>6}   target: at least 2x\n", "Opening", "ours ms", "Python ms", "ratio");
    for (const fs::path& file : files) {
        double ours = HUGE_VAL;
        for (int i = 0; i < repeats; ++i)
            ours = std::min(ours, millisecondsOf([&] { recordedRows(loadRunFile(file)); }));
        const double python = runProgram("python3", {"-c", pythonReader, file, std::to_string(repeats)}).out.toDouble();
        fmt::print("{:48} {:9.1f} {:9.1f} {:5.1f}x\n", file.filename().string(), ours, python, python / ours);
    }
}

RunRecord largeRun(std::uint32_t results)
{
    std::vector<Dimension> dimensions;
    for (const char* name : {"a", "b", "c", "d", "e"})
        dimensions.push_back({.name = name, .values = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}});
    RunRecord record{.spec = recordedSpec("large", {}, dimensions)};
    std::mt19937_64 random(1);
    std::uniform_real_distribution<float> spread(1, 2);
    for (std::uint32_t i = 0; i < results; ++i) {
        std::vector<float> samples(32);
        std::ranges::generate(samples, [&, scale = spread(random)] { return scale * spread(random); });
        record.results.push_back({.config = {i / 10000, i / 1000 % 10, i / 100 % 10, i / 10 % 10, i % 10},
                                  .measurement = {.timing = timingOf(samples), .samples = samples},
                                  .key = fmt::format("{:064x}", random())});
    }
    return record;
}

void benchmarkLargeRun()
{
    const SharedRun run = shared(largeRun(100'000));
    const Scratch scratch;
    Store store(scratch.path("store"));
    const std::int64_t id = store.addRun(*run);
    std::string runFile;
    const std::vector<std::pair<const char*, std::function<void()>>> steps{
        {"store, one commit a result",
         [&] { std::ranges::for_each(run->results, [&](const Result& it) { store.save(id, {&it, 1}); }); }},
        {"look up every key",
         [&] { std::ranges::for_each(run->results, [&](const Result& it) { store.find(it.key); }); }},
        {"list the runs", [&] { store.runs(); }},
        {"load from the store", [&] { store.load(id); }},
        {"rank and answer", [&] { answerOf(*run); }},
        {"effects of the dimensions", [&] { dimensionEffects(*run->spec, run->results); }},
        {"columns for the table", [&] { resultColumns(*run); }},
        {"compare with another", [&] { compareRuns({run, run}); }},
        {"export as CSV", [&] { exported(*run, ExportFormat::Csv); }},
        {"export as a run file", [&] { runFile = exported(*run); }},
        {"open that file", [&] { parseRecording(runFile, "large.json"); }},
        {"import", [&] { Store(scratch.path("other")).import(*run); }}};

    fmt::print("\n{:48} {:>9}\n", "100,000 results of 32 samples", "ms");
    for (const auto& [name, step] : steps)
        fmt::print("{:48} {:9.1f}\n", name, millisecondsOf(step));
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    std::vector<fs::path> files(argv + 1, argv + argc);
    if (const fs::path folder = casesFolder() / "recordings"; files.empty() && fs::exists(folder))
        std::ranges::copy_if(fs::directory_iterator(folder), std::back_inserter(files),
                             [](const fs::path& file) { return file.extension() == ".gz"; });
    std::ranges::sort(files);
    benchmarkOpening(files);
    benchmarkLargeRun();
}
