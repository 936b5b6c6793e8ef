#include "core/space/constraint_effects.h"
#include "core/space/grouping.h"
#include "core/space/row_text.h"
#include "core/space/selection.h"
#include "core/space/value_order.h"
#include "tests/core/space/random_space.h"
#include "tests/support/fixtures.h"

#include <set>

using namespace ks;
using namespace ks::test;

namespace {

/// Calls `check` for seeded spaces that load, up to the first failure. Some are large enough to need a planned order.
void forSpaces(int count, const std::function<void(RandomSpace&, const Rows&, const Configs&)>& check)
{
    const int scale = std::max(1, qEnvironmentVariableIntValue("KERNELSCOPE_TEST_SCALE"));
    for (int seed = 0; seed < count * scale; ++seed) {
        RandomSpace space(seed, seed % 8 == 0 ? 30000 : 600, seed % 3 == 0);
        const auto [expected, erring] = space.judge(space.all, space.constraints);
        if (erring.empty())
            check(space, indexRows(space.spec, space.spec->constraints), expected);
        if (QTest::currentTestFailed())
            QFAIL(space.text.c_str());
    }
}

/// Checks every way to read a source against its expected rows.
void checkRows(RandomSpace& space, const Rows& rows, const Configs& expected)
{
    QVERIFY(rows->count() == expected.size());
    QVERIFY(configsOf(rows) == expected);
    QVERIFY(configsOf(rows, expected.size()).empty());
    for (int i = 0; i < 4 && !expected.empty(); ++i) {
        const std::size_t row = space.below(expected.size());
        const auto page = std::span(expected).subspan(row, std::min<std::size_t>(20, expected.size() - row));
        QVERIFY(std::ranges::equal(configsOf(rows, row, 20), page));
        QVERIFY(rows->rowOf(expected[row]) == Count(row));
        const Config& any = space.all[space.below(space.all.size())];
        const bool isRow = std::ranges::find(expected, any) != expected.end();
        QVERIFY(rows->contains(any) == isRow && rows->rowOf(any).has_value() == isRow);
    }
    ValueCounts counts;
    for (const Dimension& dimension : space.spec->dimensions)
        counts.emplace_back(dimension.values.size());
    for (const Config& config : expected) {
        for (std::size_t i = 0; i < config.size(); ++i)
            counts[i][config[i]] += 1;
    }
    QVERIFY(rows->valueCounts() == counts);
}

/// The index, and the same rows listed, which must answer alike.
std::array<Rows, 2> bothSources(const Rows& index, const Configs& expected)
{
    return {index, explicitRows(index->spec(), expected)};
}

Configs sortedBy(Configs configs, const Dimension& dimension, std::size_t index, bool descending)
{
    std::ranges::stable_sort(configs, [&](const Config& a, const Config& b) {
        const auto order = compareValues(dimension.values[a[index]], dimension.values[b[index]]);
        return descending ? std::is_gt(order) : std::is_lt(order);
    });
    return configs;
}

void checkFilter(RandomSpace& space, const Rows& rows, const Configs& configs, std::span<const Expression> filters)
{
    const RandomSpace::Verdict verdict = space.judge(configs, filters);
    if (verdict.erring.empty())
        return checkRows(space, rows->filtered(filters, {}), verdict.notFalse);
    const std::string message = errorOf([&] { rows->filtered(filters, {}); }).toStdString();
    QVERIFY(std::ranges::any_of(verdict.erring, [&](const Config& config) {
        return message.ends_with(" for " + configText(*space.spec, config));
    }));
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void theIndexHasTheRowsOfBruteForce() { forSpaces(300, checkRows); }

    void aConstraintThatErrsFailsOnlyIfNoneIsFalse()
    {
        int failures = 0;
        for (int seed = 0; seed < 400; ++seed) {
            RandomSpace space(seed, seed % 16 == 0 ? 20000 : 300, true);
            failures += !space.judge(space.all, space.constraints).erring.empty();
            checkFilter(space, indexRows(space.spec, {}), space.all, space.constraints);
            QVERIFY2(!QTest::currentTestFailed(), space.text.c_str());
        }
        QVERIFY(failures > 20 && failures < 300);
    }

    void filtersNarrowEverySource()
    {
        forSpaces(150, [](RandomSpace& space, const Rows& index, const Configs& expected) {
            const std::string first = space.condition();
            const std::array filters{Expression::parse(first + " and " + space.condition()),
                                     Expression::parse(space.condition())};
            for (const Rows& rows : bothSources(index, expected))
                checkFilter(space, rows, expected, std::span(filters).subspan(space.below(2)));
            checkFilter(space, index->sortedBy(0, true), sortedBy(expected, space.spec->dimensions[0], 0, true),
                        filters);
        });
    }

    void sortingIsStableOverCanonicalOrder()
    {
        forSpaces(120, [](RandomSpace& space, const Rows& index, const Configs& expected) {
            const std::size_t dimension = space.below(space.spec->dimensions.size());
            const bool descending = space.below(2) == 0;
            const Configs sorted = sortedBy(expected, space.spec->dimensions[dimension], dimension, descending);
            for (const Rows& rows : bothSources(index, expected))
                checkRows(space, rows->sortedBy(0, true)->sortedBy(dimension, descending), sorted);
        });
    }

    void pickingReachesEachRowOnceAndIdsMatch()
    {
        forSpaces(60, [](RandomSpace& space, const Rows& index, const Configs& expected) {
            Configs picked;
            IdMaker ids(*space.spec);
            for (std::size_t i = 0; i < expected.size(); ++i) {
                picked.push_back(index->pick(i));
                QVERIFY(i > 500 || ids.idOf(expected[i]) == configId(*space.spec, expected[i]));
            }
            std::ranges::sort(picked);
            QVERIFY(picked == expected);
        });
    }

    void selectionsAreTheirRanges()
    {
        forSpaces(60, [](RandomSpace& space, const Rows& index, const Configs& expected) {
            std::vector<RowRange> ranges(space.below(5));
            for (RowRange& range : ranges) {
                range.first = space.below(expected.size() + 2);
                range.end = range.first + space.below(expected.size() / 3 + 2);
            }
            Configs selected;
            for (std::size_t row = 0; row < expected.size(); ++row) {
                if (std::ranges::any_of(ranges, [row](const RowRange& r) { return r.first <= row && row < r.end; }))
                    selected.push_back(expected[row]);
            }
            checkRows(space, selectRows(index, ranges), selected);
        });
    }

    void specKeysHaveOneRowEach()
    {
        forSpaces(100, [](RandomSpace& space, const Rows& index, const Configs& expected) {
            const auto keyOf = [&](Config config) {
                for (std::size_t i = 0; i < config.size(); ++i)
                    config[i] *= space.spec->dimensions[i].role == Role::Spec;
                return config;
            };
            std::map<Config, Configs> groups;
            for (const Config& config : expected)
                groups[keyOf(config)].push_back(config);
            for (const Rows& rows : bothSources(index, expected)) {
                const Configs keys = configsOf(specKeyRows(rows));
                QVERIFY(std::ranges::equal(keys, groups, [&](const Config& row, const auto& group) {
                    return std::ranges::binary_search(group.second, row);
                }));
                checkRows(space, specKeyRows(rows), keys);
                QVERIFY(keys.empty() || configsOf(rowsOfSpecKey(rows, keys.back())) == groups.rbegin()->second);
            }
        });
    }

    void pairsCountTheirRows()
    {
        forSpaces(60, [](RandomSpace& space, const Rows& index, const Configs& expected) {
            const std::size_t x = space.below(space.spec->dimensions.size());
            const std::size_t y = space.below(space.spec->dimensions.size());
            std::map<std::pair<std::uint32_t, std::uint32_t>, Count> cells;
            for (const Config& config : expected)
                cells[{config[x], config[y]}] += 1;
            const auto [xs, ys, counts] = pairCounts(index, x, y);
            Count total;
            for (std::size_t i = 0; i < counts.size(); ++i) {
                QVERIFY((counts[i] == cells[{xs[i % xs.size()], ys[i / xs.size()]}]));
                total += counts[i];
            }
            QVERIFY(total == expected.size());
        });
    }

    void theNearestRowsChangeTheFewestDimensions()
    {
        forSpaces(100, [](RandomSpace& space, const Rows& index, const Configs& expected) {
            const Config& origin = space.all[space.below(space.all.size())];
            const Distance distance(*space.spec, origin);
            std::map<int, std::multiset<std::uint64_t>> byChanges;
            for (const Config& config : expected) {
                const int changes = std::transform_reduce(config.begin(), config.end(), origin.begin(), 0, std::plus(),
                                                          std::not_equal_to());
                byChanges[changes].insert(distance.to(config));
            }
            const auto best = expected.empty() ? std::multiset<std::uint64_t>() : byChanges.begin()->second;
            for (const Rows& rows : bothSources(index, expected)) {
                const Configs nearest = rows->nearest(origin, 4);
                QCOMPARE(std::set(nearest.begin(), nearest.end()).size(), std::min<std::size_t>(4, best.size()));
                auto wanted = best.begin();
                for (const Config& row : nearest)
                    QVERIFY(index->contains(row) && distance.to(row) == *wanted++);
            }
        });
    }

    void effectsAreWhatLeavingOneOutShows()
    {
        forSpaces(48, [](RandomSpace& space, const Rows&, const Configs& expected) {
            const auto effects = constraintEffects(space.spec, space.spec->constraints);
            for (std::size_t i = 0; i < effects.size(); ++i) {
                std::vector<Expression> others = space.constraints;
                others.erase(others.begin() + static_cast<int>(i));
                const auto [rows, erring] = space.judge(space.all, others);
                QVERIFY(effects[i].removed == Count(rows.size() - expected.size()));
                QCOMPARE(effects[i].isGuard, !erring.empty());
                QCOMPARE(effects[i].isRedundant, rows == expected && !rows.empty());
            }
        });
    }

    void conflictsAreMinimal()
    {
        forSpaces(100, [](RandomSpace& space, const Rows&, const Configs& expected) {
            std::vector<Expression> conflict;
            for (const std::size_t i : conflictingConstraints(space.spec, space.spec->constraints))
                conflict.push_back(space.constraints[i]);
            QCOMPARE(space.judge(space.all, conflict).notFalse.empty(), expected.empty());
            for (std::size_t i = 0; i < conflict.size(); ++i) {
                std::swap(conflict[0], conflict[i]);
                QVERIFY(!space.judge(space.all, std::span(conflict).subspan(1)).notFalse.empty());
            }
        });
    }
};

QTEST_GUILESS_MAIN(PropertiesTest)
#include "tst_properties.moc"
