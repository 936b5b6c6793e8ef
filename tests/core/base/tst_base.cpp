#include "core/base/cache_folder.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "tests/support/fixtures.h"

#include <random>

using namespace ks;
using namespace ks::test;

class BaseTest : public QObject {
    Q_OBJECT

private slots:
    void aCacheFolderLosesItsOldestEntriesWhole()
    {
        namespace fs = std::filesystem;
        const Scratch scratch;
        for (const char* file : {"a/old/code/k.so", "a/old/used", "a/revived/code/k.so", "b/new/code/k.so", "stray"})
            scratch.write(file, std::string(100, 'x'));
        for (const auto& file : fs::recursive_directory_iterator(scratch.path())) {
            if (!file.path().string().ends_with("new/code/k.so"))
                fs::last_write_time(file, fs::file_time_type::clock::now() - std::chrono::hours(1));
        }
        scratch.write("a/revived/used", "");

        CacheFolder cache{.path = scratch.path(), .limit = 500, .depth = 1, .grace = std::chrono::minutes(10)};
        QCOMPARE(cache.trim(), 500U);
        cache.limit = 0;
        QCOMPARE(cache.trim(), 200U);
        QVERIFY(!exists(scratch.path("a/old")) && !exists(scratch.path("stray")));
        QVERIFY(exists(scratch.path("a/revived/code/k.so")) && exists(scratch.path("b/new/code/k.so")));
    }

    void countsPass64Bits()
    {
        const Count big = Count(UINT64_MAX) + 1;
        QCOMPARE(big.toString(), "18446744073709551616");
        QVERIFY(!big.fitsUint64());
        QVERIFY((big - 1).fitsUint64());
        QCOMPARE((big * big * big).toString(), "6277101735386680763835789423207666416102355444464034512896");
        QVERIFY(big > UINT64_MAX && big < big + 1);
    }

    void divisionInvertsMultiplication()
    {
        std::mt19937_64 random(1);
        const auto draw = [&random] { return Count(random() >> random() % 64) * (random() >> random() % 64) + 1; };
        for (int i = 0; i < 2000; ++i) {
            const Count a = draw();
            const Count b = draw();
            QVERIFY(a / b * b + a % b == a);
            QVERIFY(a % b < b);
            QVERIFY(Count::parse(a.toString()) == a);
        }
    }

    void countsParseOnlyDecimalDigits()
    {
        QVERIFY(Count::parse("010") == 10);
        QVERIFY(Count::parse("0") == 0);
        for (const char* text : {"", "-1", "1e3", "0x10", "1 "})
            QVERIFY(!Count::parse(text));
    }

    void numbersReadWell()
    {
        QCOMPARE(groupDigits(116928), "116,928");
        QCOMPARE(formatCount(8805321756000000000), "8.81e18");
        QCOMPARE(formatCount(9999000000000), "1.00e13");
        QCOMPARE(countOf(1, "config"), "1 config");
        QCOMPARE(formatBytes(49152), "48 KiB");
        QCOMPARE(formatMilliseconds(0.0502), "50.20 µs");
        QCOMPARE(formatMilliseconds(0.99999), "1.000 ms");
        QCOMPARE(formatSeconds(42.4), "42 s");
        QCOMPARE(formatSeconds(3 * 3600 + 120), "3 h 2 min");
    }

    void csvCellsStayText()
    {
        QCOMPARE(csvText("plain"), "plain");
        QCOMPARE(csvText("=1+1"), "'=1+1");
        QCOMPARE(csvText("  @cmd"), "'  @cmd");
        QCOMPARE(csvText("a-b"), "a-b");
        QCOMPARE(csvText("-a,\"b\""), "\"'-a,\"\"b\"\"\"");
    }

    void aFailedWriteKeepsTheOldFile()
    {
        const Scratch scratch;
        const auto file = scratch.write("result.csv", "old");
        const auto failHalfway = [](std::ostream& out) {
            out << "new";
            throw Error("stopped");
        };
        QCOMPARE(errorOf([&] { writeFile(file, failHalfway); }), "stopped");
        QCOMPARE(readFile(file, 100), "old");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
    }

    void fileErrorsNameTheCause()
    {
        const Scratch scratch;
        VERIFY_CONTAINS(errorOf([&] { readFile(scratch.path("gone"), 100); }), "gone: cannot read: No such file");
        VERIFY_CONTAINS(errorOf([&] { readFile(scratch.write("long", "12345"), 4); }), "the limit is 4 B");
        VERIFY_CONTAINS(errorOf([] { writeFile("/dev/full", "bytes"); }), "No space left");
    }
};

QTEST_APPLESS_MAIN(BaseTest)
#include "tst_base.moc"
