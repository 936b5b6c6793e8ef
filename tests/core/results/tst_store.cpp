#include "core/base/files.h"
#include "core/results/load_run.h"
#include "core/results/store.h"
#include "tests/core/results/sample_runs.h"
#include "tests/support/fixtures.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

using namespace ks;
using namespace ks::test;
namespace fs = std::filesystem;

namespace {

/// Where SQLite's header holds the last byte of each.
constexpr std::size_t formatVersionByte = 63;
constexpr std::size_t applicationIdByte = 71;

std::int64_t keep(Store& store, const RunRecord& record)
{
    const std::int64_t run = store.addRun(record);
    store.save(run, record.results);
    return run;
}

RunRecord longRun(int results, const std::string& keyPrefix = "key")
{
    std::vector<std::pair<Value, Measurement>> outcomes;
    outcomes.reserve(results);
    for (int i = 0; i < results; ++i)
        outcomes.emplace_back(i, timed(1 + i));
    RunRecord record = runOf(outcomes);
    for (Result& result : record.results) {
        result.key = keyPrefix + std::to_string(result.config[0]);
        result.measurement.samples.assign(500, 1);
    }
    return record;
}

/// Saves result by result, as a profiler does, and says when each is stored.
void keepSlowly(const fs::path& file, const RunRecord& record, const std::function<void()>& stored = [] {})
{
    Store store(file);
    const std::int64_t run = store.addRun(record);
    for (const Result& result : record.results) {
        store.save(run, {&result, 1});
        stored();
    }
}

pid_t inAnotherProgram(const std::function<void()>& work)
{
    const pid_t child = fork();
    if (child == 0) {
        const QString error = errorOf(work);
        std::fputs(qPrintable(error), stderr);
        _exit(error.isEmpty() ? 0 : 1);
    }
    return child;
}

int statusOf(pid_t child)
{
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

void compareWhole(const RunRecord& actual, const RunRecord& expected)
{
    QCOMPARE(actual.setup, expected.setup);
    QCOMPARE(exported(actual), exported(expected));
    QCOMPARE(actual.spec->file, expected.spec->file);
    QCOMPARE(actual.results.back().key, expected.results.back().key);
}

} // namespace

class StoreTest : public QObject {
    Q_OBJECT

    ScratchHome m_home;

    fs::path file() const { return m_home.path(std::string("dépôt 1/") + QTest::currentTestFunction()); }

private slots:
    void keepsARunWhole()
    {
        {
            Store store(file());
            QCOMPARE(keep(store, fullRun()), 1);
        }
        QCOMPARE(std::distance(fs::directory_iterator(file().parent_path()), {}), 1);
        const Store store(file(), Store::Access::Read);
        compareWhole(store.load(1), fullRun());

        const RunSummary summary = store.runs().at(0);
        QCOMPARE(summary.kernel, "scale");
        QCOMPARE(summary.results, 3);
        QCOMPARE(summary.failed, 1);
        QCOMPARE(summary.bestMilliseconds, 0.25);
        VERIFY_CONTAINS(errorOf([&] { store.load(2); }), "there is no run 2");
    }

    /// These files stand for what users have on their disks. Never regenerate them.
    void opensFormat1()
    {
        const fs::path data = sourceFolder() / "tests/core/results/data";
        fs::copy_file(data / "format-1.sqlite", file());
        Store store(file());
        compareWhole(store.load(1), fullRun());
        QCOMPARE(store.history("k2").size(), 2);
        QCOMPARE(store.find("k2")->samples, fullRun().results[1].measurement.samples);
        QCOMPARE(keep(store, fullRun()), 2);
        QCOMPARE(exported(loadRunFile(data / "format-1.run.json")), exported(fullRun()));
    }

    void findsTheNewestAndKeepsHistory()
    {
        Store store(file());
        RunRecord record = longRun(3);
        const std::int64_t run = keep(store, record);
        record.results[0].measurement = timed(7);
        store.save(run, {record.results.data(), 1});
        store.put("key0/again", timed(8));
        store.put("key00", timed(9));

        QCOMPARE(store.find("key0")->timing->median, 7);
        QVERIFY(!store.find("key"));
        QCOMPARE(exported(store.load(run)), exported(record));
        QCOMPARE(store.runs().at(0).bestMilliseconds, 2);
        const auto history = store.history("key0/again");
        QCOMPARE(history.size(), 3);
        QCOMPARE(history.back().measurement.timing->median, 1);
    }

    void sharesReusedResultsAndDeletesOnlyWhatNoRunLists()
    {
        Store store(file());
        RunRecord record = longRun(3);
        const std::int64_t first = keep(store, record);
        store.put("reference", timed(9));
        record.results.resize(1);
        record.results[0].reused = true;
        const std::int64_t second = keep(store, record);
        QCOMPARE(store.history("key0").size(), 1);

        store.remove(first);
        QCOMPARE(exported(store.load(second)), exported(record));
        QVERIFY(!store.find("key1"));
        store.remove(second);
        QVERIFY(!store.find("key0"));
        QVERIFY(store.find("reference"));
        VERIFY_CONTAINS(errorOf([&] { store.save(second, record.results); }), "there is no run");
        QVERIFY(store.addRun(record) > second);
    }

    void importsOnceAndNeverReusesAnImport()
    {
        Store store(file());
        RunRecord record = fullRun();
        QVERIFY(store.import(record).isNew);
        QVERIFY(!store.import(record).isNew);
        QVERIFY(!store.find("k2"));
        record.results[0].measurement.samples.push_back(1);
        QCOMPARE(store.import(record).run, 2);
        QCOMPARE(exported(store.load(2)), exported(record));
    }

    void readingCreatesNothing()
    {
        const Store own({}, Store::Access::Read);
        QVERIFY(own.runs().empty());
        QVERIFY(!fs::exists(own.file()));
        VERIFY_CONTAINS(errorOf([&] { Store(file(), Store::Access::Read); }), "no such store");
        QVERIFY(!fs::exists(file()));
    }

    void leavesWhatItCannotReadAlone()
    {
        keepSlowly(file(), longRun(50));
        const std::string good = readFile(file(), mebibyte);
        const auto withByte = [&good](std::size_t at) { return std::string(good).replace(at, 1, "\2"); };
        const std::vector<std::pair<std::string, const char*>> cases{
            {"x", "not a Kernelscope store"},
            {"my notes\n", "not a Kernelscope store"},
            {good.substr(0, good.size() / 2), "damaged"},
            {withByte(applicationIdByte), "not a Kernelscope store"},
            {withByte(formatVersionByte), "newer Kernelscope"}};
        for (const auto& [bytes, cause] : cases) {
            writeFile(file(), bytes);
            VERIFY_CONTAINS(errorOf([&] { keepSlowly(file(), fullRun()); }), cause);
            VERIFY_CONTAINS(errorOf([&] { loadRun("1", file()); }), cause);
            QVERIFY(readFile(file(), mebibyte) == bytes);
        }
    }

    void servesSeveralProgramsAtOnce()
    {
        std::vector<pid_t> writers;
        for (const char* name : {"a", "b", "c", "d"})
            writers.push_back(inAnotherProgram([&] { keepSlowly(file(), longRun(200, name)); }));
        for (const pid_t writer : writers)
            QCOMPARE(statusOf(writer), 0);

        const Store store(file(), Store::Access::Read);
        QCOMPARE(store.runs().size(), writers.size());
        for (const RunSummary& run : store.runs())
            QCOMPARE(exported(store.load(run.id)), exported(longRun(200)));
    }

    void keepsEveryReportedResultThroughAKill()
    {
        constexpr std::size_t reportsAwaited = 40;
        const RunRecord record = longRun(2000);
        for (int round = 1; round <= 10; ++round) {
            std::array<int, 2> channel{};
            QCOMPARE(pipe(channel.data()), 0);
            const pid_t writer =
                inAnotherProgram([&] { keepSlowly(file(), record, [&] { std::ignore = write(channel[1], "", 1); }); });
            close(channel[1]);
            std::size_t reported = 0;
            for (char report = 0; read(channel[0], &report, 1) == 1;)
                if (++reported == reportsAwaited)
                    kill(writer, SIGKILL);
            close(channel[0]);
            statusOf(writer);

            const RunRecord survivor = Store(file()).load(round);
            QVERIFY(reported >= reportsAwaited);
            QVERIFY(survivor.results.size() >= reported);
            QCOMPARE(survivor.results[reported - 1].measurement.timing->median, reported);
        }
    }

    void reportsAFullDiskAndHarmsNothing()
    {
        keepSlowly(file(), fullRun());
        rlimit original{};
        getrlimit(RLIMIT_FSIZE, &original);
        const rlimit tight{300'000, original.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);

        std::size_t stored = 0;
        setrlimit(RLIMIT_FSIZE, &tight);
        const QString error = errorOf([&] { keepSlowly(file(), longRun(500), [&] { ++stored; }); });
        setrlimit(RLIMIT_FSIZE, &original);

        VERIFY_CONTAINS(error, "the disk is full");
        Store store(file());
        QVERIFY(stored > 0);
        QCOMPARE(store.load(2).results.size(), stored);
        compareWhole(store.load(1), fullRun());
        QCOMPARE(keep(store, fullRun()), 3);
    }
};

QTEST_GUILESS_MAIN(StoreTest)
#include "tst_store.moc"
