#include "core/measure/sampler.h"
#include "core/measure/statistics.h"

#include <QTest>

#include <cmath>
#include <functional>
#include <numeric>
#include <random>

using namespace ks;

class SamplingTest : public QObject {
    Q_OBJECT

    struct Outcome {
        Measurement measurement;
        std::size_t launches = 0;
        double milliseconds = 0;
    };

    static Outcome sample(Sampler sampler, const std::function<Reading()>& launch)
    {
        Outcome outcome;
        while (const std::size_t count = sampler.wanted()) {
            std::vector<Reading> readings(count);
            Milliseconds elapsed{};
            for (Reading& reading : readings) {
                reading = launch();
                elapsed += Milliseconds(reading.milliseconds > 0 ? *reading.milliseconds : 1);
            }
            outcome.launches += count;
            outcome.milliseconds += (elapsed + sampler.add(readings, elapsed)).count();
        }
        sampler.report(outcome.measurement);
        return outcome;
    }

    std::function<Reading()> around(float median, float spread)
    {
        return [=, this] { return Reading{median * std::lognormal_distribution<float>(0, spread)(m_random)}; };
    }

    std::mt19937 m_random{11};

private slots:
    void intervalUsesTheBinomialRanks()
    {
        // From tables of the sign test: the rank of the lower end.
        for (const auto& [count, rank] : {std::pair{1, 1}, {6, 1}, {9, 2}, {20, 6}, {100, 40}, {2000, 956}}) {
            std::vector<float> samples(count);
            std::iota(samples.rbegin(), samples.rend(), 1);
            const Timing timing = timingOf(samples);
            QCOMPARE(timing.median, (count + 1) / 2.0);
            QCOMPARE(timing.low, rank);
            QCOMPARE(timing.high, count + 1 - rank);
        }
    }

    void overlappingIntervalsTie()
    {
        QVERIFY(areTied({50, 49, 51}, {50.2, 49.2, 51.2}));
        QVERIFY(!areTied({50.2, 49.2, 51.2}, {58, 57, 59}));
    }

    void samplesUntilTheIntervalIsTight()
    {
        const Pace pace = paceFor(false);
        QCOMPARE(sample({pace, {}}, around(0.05F, 0.0001F)).launches, pace.leastSamples);
        int covered = 0;
        for (int trial = 0; trial < 100; ++trial) {
            const Timing timing = *sample({pace, {}}, around(0.05F, 0.02F)).measurement.timing;
            QVERIFY(timing.high - timing.low <= 2 * pace.precision * timing.median);
            covered += timing.low <= 0.05 && 0.05 <= timing.high;
        }
        QVERIFY(covered >= 85);
    }

    void noiseAndSlowKernelsEndSoon()
    {
        QVERIFY(sample({paceFor(true), {}}, around(1, 0.5F)).milliseconds < 40);
        QCOMPARE(sample({paceFor(true), {}}, around(2000, 0.5F)).launches, 3U);
    }

    void fixedRepeatsOverrideAll()
    {
        const Outcome outcome = sample({paceFor(false), 1500, 0.001}, around(1, 0.1F));
        QCOMPARE(outcome.measurement.samples.size(), 1500U);
        QVERIFY(!outcome.measurement.stoppedEarly);
    }

    void neverKeepsATimeThatIsNoNumber()
    {
        const std::vector<Reading> readings{{}, {NAN}, {0}, {-1}, {INFINITY}, {2}};
        std::size_t next = 0;
        const Outcome some = sample({paceFor(false), {}}, [&] { return readings[next++ % readings.size()]; });
        QCOMPARE(some.measurement.samples, std::vector<float>(some.measurement.samples.size(), 2));

        const Outcome none = sample({paceFor(false), {}}, [] { return Reading{NAN}; });
        QVERIFY(none.measurement.status == Status::Crashed && !none.measurement.timing);
    }

    void dropsThrottledSamplesWhileRetriesLast()
    {
        int launches = 0;
        const Outcome outcome =
            sample({paceFor(false), {}}, [&] { return ++launches <= 5 ? Reading{2, true} : Reading{1}; });
        QCOMPARE(outcome.measurement.timing->high, 1);
        QVERIFY(!outcome.measurement.throttled);
    }
};

QTEST_GUILESS_MAIN(SamplingTest)
#include "tst_sampling.moc"
