#include "core/results/comparison.h"
#include "core/results/labels.h"
#include "tests/core/results/sample_runs.h"
#include "tests/support/fixtures.h"

#include <cmath>
#include <random>

using namespace ks;
using namespace ks::test;
using Indices = std::vector<std::size_t>;

namespace {

RunRecord gridRun(std::vector<Dimension> dimensions, const std::function<Measurement(int, int)>& measure)
{
    RunRecord record{.spec = recordedSpec("grid", {}, std::move(dimensions))};
    for (std::uint32_t i = 0; i < record.spec->dimensions[0].values.size(); ++i)
        for (std::uint32_t j = 0; j < record.spec->dimensions[1].values.size(); ++j)
            record.results.push_back({.config = {i, j}, .measurement = measure(i, j)});
    return record;
}

Comparison compared(RunRecord first, RunRecord later, double tolerance = defaultTolerance)
{
    return compareRuns({shared(std::move(first)), shared(std::move(later))}, tolerance);
}

Change changeOf(const Comparison& comparison, const std::string& config)
{
    return std::ranges::find(comparison.configs, config, std::bind_front(&Comparison::textOf, &comparison))
        ->in[1]
        .change;
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void overlappingIntervalsTie()
    {
        const RunRecord record = runOf({{1, timed(0.058, 0.001)}, {2, timed(0.0502, 0.001)}, {3, timed(0.05, 0.001)}});
        const Ranking ranking = rankResults(record.results);
        QCOMPARE(ranking.order, (Indices{2, 1, 0}));
        QCOMPARE(ranking.places, (Indices{1, 1, 3}));
        QCOMPARE(ranking.ties(), Indices{1});
        QCOMPARE(timingLabel(*record.results[2].measurement.timing), "50.00 µs ±2.0%");
        QCOMPARE(timingLabel({2, 1.9, 5}), "2.000 ms -5% +150%");
    }

    void aConfigThatStoppedEarlyNeverTiesWithTheWinner()
    {
        RunRecord record = runOf({{1, timed(0.058, 0.001)}, {2, timed(0.0502, 0.001)}, {3, timed(0.05, 0.001)}});
        for (Result& result : record.results)
            result.measurement.stoppedEarly = true;
        const Ranking ranking = rankResults(record.results);
        QCOMPARE(ranking.places.front(), 1U);
        QVERIFY(ranking.ties().empty());
    }

    void ranksAsBruteForceDoesInAnyOrder()
    {
        std::mt19937 random(7);
        for (int round = 0; round < 100; ++round) {
            RunRecord record = gridRun({{"a", {0, 1, 2, 3}}, {"b", {0, 1, 2}}},
                                       [&](int, int) { return timed(5 + random() % 6, random() % 3); });
            const Config winner = record.results[*rankResults(record.results).winner()].config;
            std::ranges::shuffle(record.results, random);
            const Ranking ranking = rankResults(record.results);
            QCOMPARE(record.results[*ranking.winner()].config, winner);
            for (std::size_t i = 0; i < ranking.order.size(); ++i) {
                const Timing timing = *record.results[ranking.order[i]].measurement.timing;
                QCOMPARE(ranking.places[i], 1 + std::ranges::count_if(record.results, [&](const Result& other) {
                                                return other.measurement.timing->high < timing.low;
                                            }));
            }
        }
    }

    void neitherAWrongResultNorNanWins()
    {
        Measurement wrong = timed(1);
        wrong.status = Status::Wrong;
        RunRecord record = runOf({{1, wrong}, {2, timed(std::nan(""))}, {3, timed(0)}, {4, timed(9)}});
        const Answer answer = answerOf(record);
        QCOMPARE(answer.winner, 3);
        QCOMPARE(answer.succeeded, 1);
        QVERIFY(answer.caveats.empty());

        record.results.pop_back();
        QVERIFY(!answerOf(record).winner);
    }

    void saysWhyAWinnerIsDoubtful()
    {
        RunRecord record = runOf({{1, {.timing = Timing{1, 1, 1}, .throttled = true}}});
        record.setup.timer = "CUDA events";
        const auto caveats = answerOf(record).caveats;
        QCOMPARE(caveats.size(), 3);
        QVERIFY(caveats[0].starts_with("Unverified"));
        record.setup.recordedBy = "KTT";
        QVERIFY(answerOf(record).caveats[0].starts_with("Recorded by KTT"));
    }

    void gainsOverThePinnedConfigOrTheReference()
    {
        RunRecord record = runOf({{1, timed(2, 0.1)}, {2, timed(6)}, {3, failed(Status::Crashed)}});
        QVERIFY(!answerOf(record).gain);
        record.referenceTiming = Timing{1, 1, 1};
        QCOMPARE(gainLabel(*answerOf(record).gain), "Takes 2.00× as long as the reference kernel (1.000 ms)");
        QCOMPARE(gainLabel(*answerOf(record, Config{1}).gain), "3.00× as fast as the pinned config (6.000 ms)");
        QVERIFY(answerOf(record, Config{0}).gain->isTie);
        QVERIFY(!answerOf(record, Config{2}).gain->pinned);
    }

    void tellsWhichDimensionMatters()
    {
        const RunRecord record = gridRun({{"idle", {0, 1, 2, 3, 4}}, {"tile", {8, 16, 32}}}, [](int idle, int tile) {
            return tile == 2 ? failed(Status::Refused) : timed((tile + 1) * (10 + 0.01 * idle));
        });
        const auto effects = dimensionEffects(*record.spec, record.results);
        QCOMPARE(effects.at(0).dimension, 1);
        QVERIFY(effects[0].share > 0.99);
        QCOMPARE(effects.at(1).share, 0);
        QCOMPARE(effects[0].values[1].best, 20);
        QCOMPARE(effects[0].values[1].lowerQuartile, 20.02);
        QCOMPARE(effects[0].values[1].median, 20.04);
        QCOMPARE(effects[0].values[2].failed, 5);

        const auto best = bestByPair(record.results, 1, 1);
        QCOMPARE(best.size(), 2);
        QCOMPARE(record.results[best.at({1, 1})].config, (Config{0, 1}));
    }

    void binsTimesByRatio()
    {
        const Histogram histogram = histogramOf(std::vector{1.0, 5.0, 20.0, 100.0, 0.0, std::nan("")}, 2);
        QCOMPARE(histogram.edges[1], 10);
        QCOMPARE(histogram.counts, (Indices{2, 2}));
        QCOMPARE(histogramOf(std::vector{3.0, 3.0}, 3).counts, (Indices{0, 2, 0}));
    }

    void picksTheBestSingleChoiceForTwoDevices()
    {
        const Comparison comparison = compared(runOf({{"A", timed(10)}, {"B", timed(12)}, {"C", timed(15)}}),
                                               runOf({{"D", timed(7)}, {"B", timed(6)}, {"A", timed(9)}}, "GPU 2"));
        QCOMPARE(changeOf(comparison, "tile=A"), Change::Faster);
        QCOMPARE(changeOf(comparison, "tile=C"), Change::OnlyInFirst);
        QCOMPARE(changeOf(comparison, "tile=D"), Change::OnlyInLater);
        const ComparedConfig& best = comparison.configs[*comparison.bestSingleChoice];
        QCOMPARE(comparison.textOf(best), "tile=B");
        QCOMPARE(*best.worstLoss, 1.2);
        QCOMPARE(*comparison.configs[*comparison.winners[0]].in[1].loss, 1.5);
        QCOMPARE(comparison.differences.size(), 2);
        QCOMPARE(comparison.differences[0].values, (std::vector<std::string>{"GPU 1", "GPU 2"}));
    }

    void joinsDimensionsByName()
    {
        const auto measure = [](int i, int j) { return timed(1 + i + 10 * j); };
        const RunRecord first = gridRun({{"a", {1, 2}}, {"b", {3, 4}}}, measure);
        const RunRecord reordered =
            gridRun({{"B", {3, 4}}, {"a", {1, 2}}}, [&](int b, int a) { return measure(a, b); });
        QCOMPARE(compared(first, reordered).count(1, Change::Tied), 4);

        const RunRecord plain = runOf({{1, timed(1)}, {2, timed(11)}});
        QCOMPARE(compared(plain, gridRun({{"fixed", {600}}, {"tile", {1, 2}}}, measure)).count(1, Change::Tied), 2);
        const Comparison widened = compared(plain, gridRun({{"new", {0, 1}}, {"tile", {1, 2}}}, measure));
        QCOMPARE(widened.count(1, Change::OnlyInLater), 4);
        QVERIFY(!widened.bestSingleChoice);
    }

    void findsRegressions()
    {
        const RunRecord before = runOf({{1, timed(10, 1)}, {2, timed(20)}, {3, failed(Status::Wrong)}});
        const RunRecord noisy = runOf({{1, timed(11.5, 1)}, {2, timed(20.3)}, {3, timed(30)}});
        QVERIFY(compared(before, noisy).regressions.empty());
        QCOMPARE(changeOf(compared(before, noisy), "tile=3"), Change::Fixed);
        QCOMPARE(compared(before, noisy, 0).regressions, std::vector<std::string>{"B: 1 config became slower."});

        RunRecord broken = runOf({{1, failed(Status::Wrong)}, {2, timed(20)}});
        QCOMPARE(compared(before, broken).regressions,
                 (std::vector<std::string>{"B: 1 config stopped working.",
                                           "B: the best time rose from 10.00 ms to 20.00 ms."}));
        broken.setup.constants = {{"N", 8192}};
        QVERIFY(compared(before, broken).regressions.empty());
    }
};

QTEST_GUILESS_MAIN(AnalysisTest)
#include "tst_analysis.moc"
