#include "core/run/search/strategy.h"
#include "core/spec/toml_spec.h"
#include "tests/support/fixtures.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

using namespace ks;

namespace {

using Landscape = std::function<std::optional<double>(const Config&)>;

/// Dimensions of 1 to `values` named a, b, ...
Rows grid(int dimensions, int values, std::string_view constraints = "")
{
    std::string text = fmt::format("[kernel]\nname = 'k'\n[constraints]\nexprs = [{}]\n", constraints);
    for (int i = 0; i < dimensions; ++i)
        text += fmt::format("[dims.{}]\nrange = {{ from = 1, to = {} }}\n", static_cast<char>('a' + i), values);
    const auto spec = std::make_shared<const KernelSpec>(parseTomlSpec(text));
    return indexRows(spec, spec->constraints);
}

/// 1 where the value positions are 2, 3, 4, 2, ..., and more the further from there.
std::optional<double> bowl(const Config& config)
{
    double time = 1;
    for (std::size_t i = 0; i < config.size(); ++i)
        time += std::pow(config[i] - (2.0 + static_cast<double>(i % 3)), 2);
    return time;
}

/// The choices of a search whose results come `delay` choices late.
std::vector<Config> search(Strategy& strategy, const Landscape& timeOf, std::size_t budget, std::size_t delay = 0)
{
    std::vector<Config> chosen;
    while (chosen.size() < budget) {
        const std::optional<Config> config = strategy.next();
        if (!config)
            break;
        chosen.push_back(*config);
        if (chosen.size() > delay)
            strategy.learn(chosen[chosen.size() - 1 - delay], timeOf(chosen[chosen.size() - 1 - delay]));
    }
    return chosen;
}

double bestOf(const std::vector<Config>& configs, const Landscape& timeOf)
{
    double best = HUGE_VAL;
    for (const Config& config : configs)
        best = std::min(best, timeOf(config).value_or(HUGE_VAL));
    return best;
}

std::unique_ptr<Strategy> guided(const Rows& rows, std::uint64_t seed = 1)
{
    return makeStrategy(StrategyKind::Guided, rows, seed);
}

} // namespace

class SearchTest : public QObject {
    Q_OBJECT

private slots:
    void everyStrategyGivesEachUnlearntRowOnce()
    {
        const Rows rows = grid(3, 8, "'a + b != c', 'a <= b'");
        std::set<Config> all;
        rows->visit(0, [&all](const Config& config) { return all.insert(config).second; });
        const Config stored = rows->at(17);
        all.erase(stored);

        for (const StrategyKind kind : {StrategyKind::All, StrategyKind::Random, StrategyKind::Guided}) {
            const auto strategy = makeStrategy(kind, rows, 3);
            strategy->learn(stored, 2.0);
            strategy->learn({7, 0, 0}, 1.0);
            const std::vector<Config> chosen = search(*strategy, bowl, 1000, 3);
            QCOMPARE(chosen.size(), all.size());
            QVERIFY(std::set(chosen.begin(), chosen.end()) == all);
            QCOMPARE(std::ranges::is_sorted(chosen), kind == StrategyKind::All);
            QVERIFY(!makeStrategy(kind, grid(1, 3, "'a > 3'"), 3)->next());
            QCOMPARE(search(*makeStrategy(kind, grid(1, 1), 3), bowl, 9).size(), 1);
        }
    }

    void equalSeedsGiveEqualChoices()
    {
        const Rows rows = grid(4, 8);
        for (const StrategyKind kind : {StrategyKind::Random, StrategyKind::Guided}) {
            const auto choices = [&](std::uint64_t seed) { return search(*makeStrategy(kind, rows, seed), bowl, 25); };
            QVERIFY(choices(5) == choices(5));
            QVERIFY(choices(5) != choices(6));
        }
    }

    void guidedFindsTheBottomOfABowl()
    {
        // Of 32,768 rows, 11 take 2 or less.
        const Rows rows = grid(5, 8);
        for (const std::uint64_t seed : {1, 2, 3}) {
            QVERIFY(bestOf(search(*guided(rows, seed), bowl, 70), bowl) <= 2);
            QVERIFY(bestOf(search(*guided(rows, seed), bowl, 100, 8), bowl) <= 2);
        }
    }

    void guidedLearnsToAvoidFailures()
    {
        const Landscape mostlyFailing = [](const Config& config) {
            return config[3] > 2 ? std::nullopt : bowl(config);
        };
        const std::vector<Config> chosen = search(*guided(grid(4, 12)), mostlyFailing, 60);
        QVERIFY(std::count_if(chosen.begin() + 30, chosen.end(), mostlyFailing) >= 18);

        const Landscape failing = [](const Config&) { return std::nullopt; };
        QCOMPARE(search(*guided(grid(2, 5)), failing, 99).size(), 25);
    }

    void guidedStartsFromStoredResults()
    {
        const Rows rows = grid(5, 8);
        const auto strategy = guided(rows);
        const std::vector<Config> stored = search(*makeStrategy(StrategyKind::Random, rows, 1), bowl, 3000);
        for (const Config& config : stored) {
            if (*bowl(config) > 4)
                strategy->learn(config, bowl(config));
        }
        QVERIFY(bestOf(search(*strategy, bowl, 10), bowl) <= 2);
        QVERIFY(bestOf(search(*guided(rows), bowl, 10), bowl) > 2);
    }

    void searchesSpacesTooLargeToList()
    {
        const Rows rows = grid(22, 10, "'a % b == 0', 'c + d == 7'");
        QVERIFY(!rows->count().fitsUint64());
        const std::vector<Config> drawn = search(*makeStrategy(StrategyKind::Random, rows, 1), bowl, 120);
        const std::vector<Config> chosen = search(*guided(rows), bowl, 120);
        QVERIFY(std::ranges::all_of(chosen, [&rows](const Config& config) { return rows->rowOf(config).has_value(); }));
        QVERIFY(bestOf(chosen, bowl) < bestOf(drawn, bowl) / 1.5);
    }
};

QTEST_GUILESS_MAIN(SearchTest)
#include "tst_search.moc"
