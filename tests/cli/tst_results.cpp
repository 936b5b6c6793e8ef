#include "core/base/files.h"
#include "core/results/store.h"
#include "tests/core/results/sample_runs.h"
#include "tests/support/fixtures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace ks;
using namespace ks::test;

namespace {

QJsonDocument jsonFrom(const std::vector<std::string>& arguments)
{
    return QJsonDocument::fromJson(kscope(arguments).out.toUtf8());
}

} // namespace

class ResultsCommandsTest : public QObject {
    Q_OBJECT

    ScratchHome m_home;
    std::string m_before =
        m_home.write("avant é.json", exported(runOf({{8, timed(10, 0.2)}, {16, timed(10.1, 0.2)}, {32, timed(20)}})));
    std::string m_after =
        m_home.write("after.json", exported(runOf({{8, timed(11)}, {16, timed(10)}, {32, timed(15)}})));

private slots:
    void init() { std::filesystem::remove(storePath({})); }

    void importsOnceListsAndDeletes()
    {
        VERIFY_CONTAINS(kscope({"results"}).err, "holds no run yet");
        VERIFY_CONTAINS(kscope({"import", m_before}).out, "1\timported: scale on GPU 1, 3 configs");
        VERIFY_CONTAINS(kscope({"import", m_before}).out, "1\talready in the store");
        VERIFY_CONTAINS(kscope({"import", m_after, "--device", "GPU 9"}).out, "2\timported: scale on GPU 9");
        QCOMPARE(kscope({"results"}).out.count("timed by CUPTI"), 2);

        QCOMPARE(kscope({"results", "2", "--delete"}).exitCode, 0);
        QCOMPARE(jsonFrom({"results", "--json"})["best_ms"], 10);
        QCOMPARE(kscope({"results", "2"}).exitCode, 2);
    }

    void aBadFileImportsNothing()
    {
        const ProgramResult result = kscope({"import", m_before, m_home.write("notes.json", "{}")});
        QCOMPARE(result.exitCode, 2);
        VERIFY_CONTAINS(result.err, "notes.json: this is not a run file");
        QCOMPARE(kscope({"results"}).out, "");
    }

    void shipsOneConfigForAllRuns()
    {
        const auto saved = [this](const char* name, const RunRecord& run) { return m_home.write(name, exported(run)); };
        const auto one = saved("one.json", runOf({{"a", timed(10)}, {"b", timed(12)}, {"c", timed(15)}}));
        const auto two = saved("two.json", runOf({{"d", timed(7)}, {"b", timed(6)}, {"a", timed(9)}}, "GPU 2"));
        const QJsonValue winners = jsonFrom({"ship", one, two, "--single", "--format", "json"})["winners"];
        for (const auto& [entry, loss] : {std::pair(0, 1.2), std::pair(1, 1.0)}) {
            QCOMPARE(winners[entry]["config"]["tile"], "b");
            QCOMPARE(winners[entry]["loss"], loss);
        }

        const auto broken = saved("broken.json", runOf({{"a", failed(Status::Wrong)}, {"e", timed(1)}}, "GPU 3"));
        const ProgramResult none = kscope({"ship", one, broken, "--single"});
        QCOMPARE(none.exitCode, 1);
        QCOMPARE(none.out, "");
        VERIFY_CONTAINS(none.err, "no config succeeded in every run");
    }

    void showsTheAnswer()
    {
        const QString report = kscope({"results", m_before, "--baseline", "tile=32"}).out;
        VERIFY_CONTAINS(report, "Winner: tile=8");
        VERIFY_CONTAINS(report, "Tied with 1 other");
        VERIFY_CONTAINS(report, "2.00× as fast as the pinned config");
        const QJsonDocument answer = jsonFrom({"results", m_before, "--json"});
        QCOMPARE(answer["ties"][0]["config"]["tile"], 16);
        VERIFY_CONTAINS(kscope({"results", m_before, answer["winner"]["id"].toString().toStdString()}).out, "tile=8");

        const std::string hopeless = m_home.write("wrong.json", exported(runOf({{8, failed(Status::Wrong)}})));
        QCOMPARE(kscope({"results", hopeless}).exitCode, 1);
        QCOMPARE(kscope({"ship", hopeless}).exitCode, 1);
    }

    void showsAConfigsHistory()
    {
        RunRecord record = runOf({{8, timed(3)}});
        record.results[0].key = "key";
        Store store;
        store.put("key", timed(5));
        store.save(store.addRun(record), record.results);
        VERIFY_CONTAINS(kscope({"results", "latest", "tile=8"}).out, "5.000 ms");
    }

    void listsTheRunsOfOneSpec()
    {
        RunRecord record = runOf({{8, timed(3)}});
        Store().addRun(record);
        record.spec = recordedSpec("other", m_home.write("other/kernel.toml", ""), record.spec->dimensions);
        Store().addRun(record);
        QCOMPARE(jsonFrom({"results", m_home.path("other"), "--json"})["run"], 2);
        VERIFY_CONTAINS(kscope({"ship", m_home.path("other")}).err, "this is a spec, not a run");
    }

    void movesARunToAnotherStore()
    {
        const std::string moved = m_home.path("moved.json");
        const std::string other = m_home.path("other.sqlite");
        Store().import(fullRun());
        QCOMPARE(kscope({"export", "1", "-o", moved}).exitCode, 0);
        QCOMPARE(kscope({"import", moved, "--store", other}).exitCode, 0);
        QCOMPARE(exported(Store(other).load(1)), exported(fullRun()));
        QCOMPARE(kscope({"export", "1", "--store", other}).out.toStdString(), exported(fullRun(), ExportFormat::Csv));
    }

    void neverWritesOverTheStoreOrAnInput()
    {
        kscope({"import", m_before});
        QCOMPARE(kscope({"export", "1", "-o", storePath({})}).exitCode, 2);
        QCOMPARE(kscope({"ship", m_before, "-o", m_before}).exitCode, 2);
        QCOMPARE(kscope({"compare", "1", m_before}).exitCode, 0);
    }

    void exitsWith1OnARegression()
    {
        const ProgramResult result = kscope({"compare", m_before, m_after});
        QCOMPARE(result.exitCode, 1);
        VERIFY_CONTAINS(result.out, "B against A: 1 faster, 1 slower, 1 tied");
        VERIFY_CONTAINS(result.out, "Best single choice: tile=16");
        QCOMPARE(jsonFrom({"compare", m_before, m_after, "--json"})["winners"][0]["in"][1]["change"], "slower");
        QCOMPARE(kscope({"compare", m_before, m_after, "--tolerance", "15"}).exitCode, 0);
        QCOMPARE(kscope({"compare", m_before}).exitCode, 2);
    }

    void aCheckNeverPassesARunThatItCouldNotCheck()
    {
        const std::string store = m_home.path("other.sqlite");
        QCOMPARE(kscope({"import", m_after, "--device", "Another GPU", "--store", store}).exitCode, 0);
        QCOMPARE(kscope({"compare", m_before, "latest", "--store", store}).exitCode, 0);
        QCOMPARE(kscope({"compare", m_before, "latest", "--store", store, "--check"}).exitCode, 2);
        QCOMPARE(kscope({"compare", m_before, m_after, "--check"}).exitCode, 1);
    }

    void shipsByTheOutputsName()
    {
        const auto output = m_home.path("winners.json");
        QCOMPARE(kscope({"ship", m_after, "-o", output}).exitCode, 0);
        QCOMPARE(QJsonDocument::fromJson(readFile(output, mebibyte).c_str())["winners"][0]["config"]["tile"], 16);
        VERIFY_CONTAINS(kscope({"ship", m_after}).out, "namespace scale_winners");
    }
};

QTEST_GUILESS_MAIN(ResultsCommandsTest)
#include "tst_results.moc"
