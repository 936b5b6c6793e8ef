#include "core/base/files.h"
#include "core/base/sha256.h"
#include "core/space/config_id.h"
#include "core/space/constraint_effects.h"
#include "core/space/export.h"
#include "core/space/grouping.h"
#include "core/space/query.h"
#include "core/space/sampling.h"
#include "core/space/selection.h"
#include "tests/core/space/random_space.h"
#include "tests/support/fixtures.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <sstream>

using namespace ks;
using namespace ks::test;
namespace fs = std::filesystem;

namespace {

Rows rowsOfToml(const std::string& text)
{
    const auto spec = std::make_shared<KernelSpec>(parseTomlSpec(text));
    return indexRows(spec, spec->constraints);
}

/// `dimensions` are lines of [dims], and `constraints` items of a TOML list.
Rows space(const std::string& dimensions, const std::string& constraints = {}, const std::string& rest = {})
{
    return rowsOfToml("[kernel]\nname = 'k'\n[constraints]\nexprs = [" + constraints + "]\n[dims]\n" + dimensions +
                      "\n" + rest);
}

/// The pattern for each {0} from 1 to `last`, with {1} one more.
std::string numbered(int last, std::string_view pattern)
{
    std::string text;
    for (int i = 1; i <= last; ++i)
        text += fmt::format(fmt::runtime(pattern), i, i + 1);
    return text;
}

/// d1, d2, ... each from 1 to `top`.
std::string ranges(int count, int top)
{
    return numbered(count, "d{0}.range = {{ from = 1, step = 1, to = " + std::to_string(top) + " }}\n");
}

QString textOf(const Rows& rows)
{
    QStringList lines;
    for (const Config& config : configsOf(rows))
        lines << configText(*rows->spec(), config).c_str();
    return lines.join("; ");
}

std::string exported(const Rows& rows, RowFormat format, std::span<const Column> columns = {})
{
    std::ostringstream out;
    writeRows(out, rows, format, columns);
    return out.str();
}

Rows where(const Rows& rows, const std::string& text, std::span<const Column> columns = {})
{
    return filterRows(rows, std::array{parseFilter(text, *rows->spec(), columns)}, columns);
}

/// Has no value where the first dimension is at its first value, and else falls as that rises.
const std::vector<Column> timeColumn{{.name = "time", .value = [](const Config& config) {
                                          return config[0] == 0 ? std::nullopt : std::optional<Value>(12.0 / config[0]);
                                      }}};

} // namespace

class QueriesTest : public QObject {
    Q_OBJECT

private slots:
    void aProductHoldsOnEitherSideOfAnEquation()
    {
        for (const char* constraint : {"'vec * 4 == tile'", "'tile == vec * 4'"}) {
            QCOMPARE(textOf(space("vec.values = [1, 2, 4]\ntile.values = [4, 8, 16]", constraint)),
                     "tile=4 vec=1; tile=8 vec=2; tile=16 vec=4");
        }
    }

    void anEmptySpaceNamesItsConflict()
    {
        const auto spec = space(ranges(3, 9), "'d3 > 1', 'd1 > 4', 'd2 != 3', 'd2 > d1', 'd2 < 6'")->spec();
        QCOMPARE(conflictMessage(spec->constraints, conflictingConstraints(spec, spec->constraints)),
                 "no config meets 'd1 > 4' together with 'd2 > d1' and 'd2 < 6'");
    }

    void chainsSumsAndProductsAreNeverEnumerated()
    {
        QCOMPARE(space(ranges(12, 10), numbered(11, "'d{0} <= d{1}',"))->count().toString(), "293930");
        // 14 more spread over 40 dimensions: 53 choose 14.
        QCOMPARE(space(ranges(40, 20), "'" + numbered(39, "d{0} + ") + "d40 == 54'")->count().toString(),
                 "2403979904200");
        // Five factors of two over 10 dimensions: 14 choose 5.
        QCOMPARE(space(ranges(10, 64), "'" + numbered(9, "d{0} * ") + "d10 == 32'")->count().toString(), "2002");
        // Two sums that name the dimensions in unrelated orders.
        std::string scrambled = "0";
        for (int i = 0; i < 40; ++i)
            scrambled += fmt::format(" - 2 * d{}", i * 17 % 40 + 1);
        QCOMPARE(space(ranges(40, 20), "'" + numbered(39, "d{0} + ") + "d40 >= 54', '" + scrambled + " >= -108'")
                     ->count()
                     .toString(),
                 "2403979904200");
    }

    void aCostlyBuildIsPlannedByMeasuring()
    {
        const Rows rows = space(ranges(4, 2048), "'2048 % d1 == 0', '2048 / d1 % d2 == 0', 'd1 / d4 % d3 == 0', "
                                                 "'d3 <= (2047 + d2) / d2'");
        std::uint64_t expected = 0;
        for (int d1 = 1; d1 <= 2048; d1 *= 2) {
            for (int d2 = 1; d1 * d2 <= 2048; d2 *= 2) {
                for (int d3 = 1; d3 <= 2048 / d2; ++d3) {
                    expected += 2048 - d1; // The values of d4 that make the quotient 0.
                    for (int quotient = d3; quotient <= d1; quotient += d3)
                        expected += d1 / quotient - d1 / (quotient + 1);
                }
            }
        }
        QCOMPARE(rows->count().clamped(), expected);
    }

    void rowNumbersPass128Bits()
    {
        const Rows rows = space(ranges(50, 10), "'d7 != d31'");
        QCOMPARE(rows->count().toString(), "9" + std::string(49, '0'));
        const Count row = rows->count() / 7;
        for (const Rows& view : {rows, rows->sortedBy(40, true), selectRows(rows, {{5, rows->count() - 5}})}) {
            const Configs page = configsOf(view, row, 30);
            QVERIFY(view->rowOf(page[0]) == row && view->rowOf(page[29]) == row + 29);
        }
        QVERIFY(rows->valueCounts()[0][3] == rows->count() / 10);
        QVERIFY(rows->contains(rows->pick(row)));
    }

    void aLargeGroupBuiltOutOfOrderWalksInOrder()
    {
        // The last dimension is built first, as every other depends on it: 3^11 + 1^11 rows for d9 = 1 and 2.
        const Rows rows = space(ranges(12, 3), numbered(12, "'d{0} % d9 == 0',") + "'d9 < 3'");
        const Configs configs = configsOf(rows);
        QCOMPARE(configs.size(), 177148U);
        QVERIFY(std::ranges::adjacent_find(configs, std::greater_equal()) == configs.end());
        for (std::size_t row = 0; row < configs.size(); row += 997)
            QVERIFY(rows->at(row) == configs[row] && rows->rowOf(configs[row]) == Count(row));
    }

    void largeGroupsMayInterleave()
    {
        std::string constraints;
        for (int i = 1; i <= 24; ++i)
            constraints += fmt::format("'d{} <= d{} + 1',", i, 8 + i % 2);
        const Rows rows = space(ranges(24, 4), constraints);
        for (std::uint64_t part = 0; part < 13; ++part) {
            const Count first = rows->count() * part / 13;
            const Configs configs = configsOf(rows, first, 20000);
            QVERIFY(std::ranges::adjacent_find(configs, std::greater_equal()) == configs.end());
            QVERIFY(std::ranges::all_of(configs, [&](const Config& config) { return rows->contains(config); }));
            QVERIFY(rows->rowOf(configs.back()) == first + 19999);
        }
    }

    void aGuardWorksInEitherOrderAndItsAbsenceNamesTheConfig()
    {
        const std::string dimensions = "n.values = [6]\nu.values = [0, 2, 4]";
        QCOMPARE(textOf(space(dimensions, "'u != 0', 'n % u == 0'")), "n=6 u=2");
        QCOMPARE(textOf(space(dimensions, "'n % u == 0', 'u != 0'")), "n=6 u=2");
        QCOMPARE(textOf(space(dimensions, "'n % u == 0', 'n > 6'")), "");
        QCOMPARE(errorOf([&] { space(dimensions, "'n % u == 0 and u != 0'"); }),
                 "kernel.toml:4: division by zero in 'n % u == 0 and u != 0' for n=6 u=0");
    }

    void aDimensionMayMixStringsAndNumbers()
    {
        const Rows rows = space("u.values = ['auto', 4, 1]", "\"u == 'auto' or u * 2 > 1\"");
        QCOMPARE(textOf(sortRows(rows, {"u"}, {})), "u=1; u=4; u=auto");
        VERIFY_CONTAINS(errorOf([&] { where(rows, "u * 2 > 1"); }), "a string in arithmetic in 'u * 2 > 1' for u=auto");
    }

    void anIndexPastItsLimitsIsRefusedWithItsConstraints()
    {
        const QString memory = errorOf([] { space(ranges(3, 30000), "'d3 > 5', 'd1 <= d2'"); });
        VERIFY_CONTAINS(memory, "2 GB");
        QVERIFY2(memory.endsWith("together: 'd1 <= d2'"), qPrintable(memory));
        VERIFY_CONTAINS(errorOf([] { space(ranges(2, 100000), "'d1 * d2 % 77 == 5'"); }), "5,000,000,000 trials");
    }

    void workStopsWhenCancelled()
    {
        const std::stop_source source;
        source.request_stop();
        const Progress stopped{source.get_token()};
        const Rows rows = space(ranges(4, 100));
        QVERIFY_THROWS_EXCEPTION(Cancelled, rows->filtered(std::array{Expression::parse("d1 < d2")}, stopped));
        QVERIFY_THROWS_EXCEPTION(Cancelled, findId(rows, "c1-0000000000000000", stopped));
    }

    void namesOfBuiltInColumnsAreTheUsers()
    {
        const Rows rows = space("id.values = [-1, 2]\nstatus.values = ['=ok']\ntime.values = [-0.5, 3]");
        std::vector<Column> columns = specColumns(rows->spec());
        columns.push_back(timeColumn[0]);
        const Rows row = where(rows, "id < 0 and time < 0 and status == '=ok'", columns);
        const std::string id = configId(*rows->spec(), row->at(0));
        QCOMPARE(exported(row, RowFormat::Csv), "config_id,id,status,time\n" + id + ",-1,'=ok,-0.5\n");
        QCOMPARE(exported(row, RowFormat::Json),
                 "[\n{\"id\": \"" + id + "\", \"config\": {\"id\": -1, \"status\": \"=ok\", \"time\": -0.5}}" +
                     "\n]\n");
    }

    void columnsFilterAndSortByScanning()
    {
        const Rows rows = space("a.values = [0, 1, 2, 3]");
        QCOMPARE(textOf(where(rows, "time < 12 or a == 0", timeColumn)), "a=2; a=3");
        QCOMPARE(textOf(where(rows, "time > 0 and 6 / a > 2", timeColumn)), "a=1; a=2");
        VERIFY_CONTAINS(errorOf([&] { where(rows, "1 / (time - 6) > 0", timeColumn); }), "for a=2");
        QCOMPARE(textOf(sortRows(rows, {"time"}, timeColumn)), "a=3; a=2; a=1; a=0");
        QCOMPARE(textOf(sortRows(rows, {"time", true}, timeColumn)), "a=1; a=2; a=3; a=0");
        VERIFY_CONTAINS(errorOf([&] { sortRows(rows, {"tim"}, timeColumn); }), "did you mean 'time'");
    }

    void aScanPastTheLimitIsRefusedUnlessTheIndexNarrowsIt()
    {
        const Rows rows = space(ranges(5, 100));
        VERIFY_CONTAINS(errorOf([&] { sortRows(rows, {"time"}, timeColumn); }), "5,000,000 rows");
        VERIFY_CONTAINS(errorOf([&] { where(rows, "time > 6", timeColumn); }), "filtering by 'time'");
        QVERIFY(where(rows, "time > 6 and d2 * d3 * d4 == 1", timeColumn)->count() == 100);
    }

    void exportsCarryColumnsAndKeepTextAsText()
    {
        const Rows rows = space("a.values = ['x,\"y\"', 'é']");
        const std::string first = configId(*rows->spec(), {0});
        const std::string second = configId(*rows->spec(), {1});
        QCOMPARE(exported(rows, RowFormat::Csv, timeColumn),
                 "id,a,time\n" + first + ",\"x,\"\"y\"\"\"," + "\n" + second + ",é,12.0\n");
        QCOMPARE(exported(rows, RowFormat::Text, timeColumn),
                 first + "\ta=x,\"y\"\ttime=\n" + second + "\ta=é\ttime=12.0\n");
        const auto json = QJsonDocument::fromJson(exported(rows, RowFormat::Json, timeColumn).c_str());
        QCOMPARE(json[0]["config"]["a"].toString(), "x,\"y\"");
        QVERIFY(json[0]["columns"]["time"].isNull() && json[1]["columns"]["time"] == 12.0);
        QCOMPARE(exported(selectRows(rows, {}), RowFormat::Json), "[]\n");
    }

    void aConfigCopiesAndReadsBack()
    {
        const Rows rows = space("f.values = [1.0, 2.5]\non.values = [true]\nt.values = ['unsigned int']\n"
                                "n = { values = [3, 4], macro = false }",
                                {}, "[defines]\nTWICE = 'n * 2'");
        const KernelSpec& spec = *rows->spec();
        const auto read = [&](const std::vector<std::string>& words) { return parseConfigOrId(rows, words); };
        const Config config = read({"n=4", "f=1"});
        QCOMPARE(configFlags(spec, config), "-Df=1.0 -Don=1 '-Dt=unsigned int' -DTWICE=8");
        QCOMPARE(configJson(spec, config), "{\"f\": 1.0, \"n\": 4, \"on\": true, \"t\": \"unsigned int\"}");
        QCOMPARE(configId(spec, config), "c1-" + sha256Hex(std::string("launchbound.config.v1\0k\0", 24) +
                                                           "f=1.0\nn=4\non=true\nt=unsigned int\n")
                                                     .substr(0, 16));
        QVERIFY(read({"t=unsigned int n=4 f=1.0"}) == config);
        QVERIFY(read({configId(spec, config).substr(0, 10)}) == config);
        VERIFY_CONTAINS(errorOf([&] { read({"n=4"}); }), "needs a value for f");
        VERIFY_CONTAINS(errorOf([&] { read({"n=5"}); }), "which has 3, 4");
        VERIFY_CONTAINS(errorOf([&] { read({"n=4", "n=3"}); }), "twice");
        VERIFY_CONTAINS(errorOf([&] { read({"c1-0000000000000000"}); }), "no row has the ID");

        const Rows edited =
            space("f.values = [7, 1.0]\non.values = [true]\nt.values = ['unsigned int']\nn.values = [4]");
        QVERIFY(translateConfig(spec, config, *edited->spec()) == Config({1, 0, 0, 0}));
        QVERIFY(!translateConfig(spec, rows->at(0), *edited->spec()));
    }

    void samplesAreUniformOverRowsAndRepeatable()
    {
        const Rows rows = space(ranges(12, 100), "'d1 <= d2'");
        const Rows sample = sampleRows(rows, 10000, 1);
        const Configs configs = configsOf(sample);
        QVERIFY(configs.size() == 10000 && std::ranges::adjacent_find(configs, std::greater_equal()) == configs.end());
        QVERIFY(where(sample, "d1 > d2")->count() == 0);
        // 1,275 of the 5,050 pairs; drawing d1 uniformly would give half.
        QVERIFY(std::abs(where(sample, "d1 > 50")->count().toDouble() - 2525) < 200);
        QVERIFY(configs == configsOf(sampleRows(rows, 10000, 1)) && configs != configsOf(sampleRows(rows, 10000, 2)));
    }

    void realSpacesMatchTheirExpectedRows()
    {
        SKIP_WITHOUT_CASES();
        for (const fs::path& folder : fs::directory_iterator(casesFolder() / "spaces")) {
            const Rows rows = rowsOfToml(readFile(folder / "kernel.toml", maxSpecBytes));
            QString text = readFile(folder / "expected.json", mebibyte).c_str();
            text.replace(QRegularExpression("\": (\\d+),"), "\": \"\\1\","); // Too large for doubles.
            const QJsonObject expected = QJsonDocument::fromJson(text.toUtf8()).object();
            QCOMPARE(rawSize(*rows->spec()).toString().c_str(), expected["raw"].toString());
            QCOMPARE(rows->count().toString().c_str(), expected["rows"].toString());
            const QJsonObject samples = expected["samples"].toObject();
            for (const QString& number : samples.keys()) {
                const Count row = *Count::parse(number.toStdString());
                QCOMPARE(exported(selectRows(rows, {{row, row + 1}}), RowFormat::Text).c_str(),
                         samples[number].toString() + '\n');
                QVERIFY(rows->rowOf(rows->at(row)) == row);
            }
            if (expected.contains("listing_sha256") && rows->count() < 1000000)
                QCOMPARE(sha256Hex(exported(rows, RowFormat::Text)).c_str(), expected["listing_sha256"].toString());
        }
    }

    void launchboundFilesGiveItsRowsIdsAndKeys()
    {
        SKIP_WITHOUT_CASES();
        for (const fs::path& folder : fs::directory_iterator(casesFolder() / "launchbound")) {
            const Rows rows = rowsOfToml(readFile(folder / "kernel.toml", maxSpecBytes));
            const KernelSpec& spec = *rows->spec();
            std::string listing;
            for (const Config& config : configsOf(rows))
                listing += fmt::format("{}\t{}\t{}\n", configId(spec, config), configText(spec, config),
                                       specKey(spec, config));
            QCOMPARE(listing, readFile(folder / "expected.tsv", mebibyte));
        }
    }
};

QTEST_GUILESS_MAIN(QueriesTest)
#include "tst_queries.moc"
