// How many configs each strategy measures before one is within 5% of the best, and how long a guided choice takes.
// Usage: bench_search [RECORDING...]; by default, the real cases' recordings.
#include "core/base/text.h"
#include "core/results/recording.h"
#include "core/run/search/strategy.h"
#include "core/spec/toml_spec.h"
#include "tests/support/fixtures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <map>
#include <numeric>

using namespace ks;

namespace {

constexpr int seeds = 101;
constexpr int miss = 1000;

struct Recorded {
    Rows rows;
    std::map<Config, std::optional<double>> times;
    double best = HUGE_VAL;
};

Recorded load(const std::filesystem::path& file)
{
    const std::optional<RunRecord> record = readRecording(file);
    if (!record)
        throw Error("this is no recording", {file});
    Recorded recorded{recordedRows(*record)};
    for (const Result& result : record->results) {
        const std::optional<Timing>& timing = result.measurement.timing;
        recorded.times[result.config] = timing ? std::optional(timing->median) : std::nullopt;
        recorded.best = std::min(recorded.best, timing ? timing->median : HUGE_VAL);
    }
    return recorded;
}

/// Results arrive `underWay` - 1 choices late, as they do from that many devices.
int medianEvaluations(const Recorded& recorded, StrategyKind kind, std::size_t underWay = 1)
{
    std::vector<int> counts;
    for (int seed = 0; seed < seeds; ++seed) {
        const auto strategy = makeStrategy(kind, recorded.rows, seed);
        std::vector<Config> chosen{*strategy->next()};
        while (recorded.times.at(chosen.back()).value_or(HUGE_VAL) > 1.05 * recorded.best && chosen.size() < miss) {
            if (chosen.size() >= underWay)
                strategy->learn(chosen[chosen.size() - underWay], recorded.times.at(chosen[chosen.size() - underWay]));
            chosen.push_back(*strategy->next());
        }
        counts.push_back(static_cast<int>(chosen.size()));
    }
    std::ranges::sort(counts);
    return counts[seeds / 2];
}

/// Gives the guided search's geometric mean.
double report(const std::vector<std::filesystem::path>& files)
{
    fmt::print("{:<48}{:>8}{:>8}{:>18}\n", fmt::format("Evaluations, median of {} seeds", seeds), "random", "guided",
               "4 under way");
    std::array<double, 3> means{1, 1, 1};
    for (const std::filesystem::path& file : files) {
        const Recorded recorded = load(file);
        const std::array counts{medianEvaluations(recorded, StrategyKind::Random),
                                medianEvaluations(recorded, StrategyKind::Guided),
                                medianEvaluations(recorded, StrategyKind::Guided, 4)};
        fmt::print("{:<48}{:>8}{:>8}{:>18}\n", file.filename().string(), counts[0], counts[1], counts[2]);
        for (std::size_t i = 0; i < means.size(); ++i)
            means[i] *= std::pow(counts[i], 1.0 / static_cast<double>(files.size()));
    }
    fmt::print("{:<48}{:>8.1f}{:>8.1f}{:>18.1f}\n\n", "geometric mean", means[0], means[1], means[2]);
    return means[1];
}

void reportChoiceTime(const std::filesystem::path& file, int results)
{
    constexpr int choices = 20;
    const auto spec = std::make_shared<const KernelSpec>(parseTomlSpec(readFile(file, maxSpecBytes), file));
    const Rows rows = indexRows(spec, spec->constraints);
    const auto strategy = makeStrategy(StrategyKind::Guided, rows, 1);
    // Any times will do: only the cost of choosing is measured.
    const auto teach = [&strategy](const Config& config) {
        strategy->learn(config, std::accumulate(config.begin(), config.end(), 1.0));
    };
    const auto random = makeStrategy(StrategyKind::Random, rows, 1);
    for (int i = 0; i < results; ++i)
        teach(*random->next());

    const std::clock_t start = std::clock();
    for (int i = 0; i < choices; ++i)
        teach(*strategy->next());
    fmt::print("A choice among {} rows at {} results: {:.1f} ms of CPU time (target: under 20)\n",
               formatCount(rows->count()), results,
               1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / choices);
}

} // namespace

int main(int argc, char** argv)
{
    if (argc > 1) {
        report({argv + 1, argv + argc});
        return 0;
    }
    const std::filesystem::path cases = test::casesFolder();
    if (!exists(cases)) {
        fmt::print("The folder of real cases is absent; name some recordings.\n");
        return 0;
    }
    const std::filesystem::path recordings = cases / "recordings";
    const double mean = report(
        {recordings / "convolution_milo_A100.cache.json.gz", recordings / "convolution_milo_MI250X.cache.json.gz",
         recordings / "pnpoly_RTX_3090.cache.json.gz", recordings / "gemm_RTX_3090.cache.json.gz"});
    report({recordings / "dedispersion_milo_A100.cache.json.gz", recordings / "pnpoly_RTX_3090.ktt.json.gz",
            recordings / "coulomb3d_RTX_2080_Ti_ktt_converted.t4.json.gz"});
    fmt::print("Guided on the first four: {:.1f} evaluations (target: at most 42)\n", mean);
    for (const char* space : {"gemm", "atf-ccsdt"}) {
        for (const int results : {300, 10'000})
            reportChoiceTime(cases / "spaces" / space / "kernel.toml", results);
    }
}
