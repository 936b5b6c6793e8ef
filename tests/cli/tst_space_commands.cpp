#include "tests/support/fixtures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace ks::test;

class SpaceCommandsTest : public QObject {
    Q_OBJECT

    ProgramResult run(const std::string& command, std::vector<std::string> arguments = {}) const
    {
        arguments.insert(arguments.begin(), {command, m_spec});
        return kscope(arguments);
    }

    /// The listing without its IDs, on one line.
    QString listed(const std::vector<std::string>& arguments) const
    {
        return run("list", arguments).out.remove(QRegularExpression("c1-[0-9a-f]{16}.")).replace('\n', ';');
    }

    ScratchHome m_home;
    std::string m_spec = m_home.write("kernel.toml", R"([kernel]
name = "k"
[constants]
budget = 49152
[dims]
block_x.values = [32, 64]
tk.values = [128, 32]
tm.values = [64, 128, 512]
[derived]
smem = "tm * tk * 4"
[constraints]
exprs = ["tm * tk * 4 <= budget",
         "tm >= block_x"]
)");

private slots:
    void countPrintsDigitsOnly()
    {
        QCOMPARE(run("count").out, "6\n");
        QCOMPARE(run("count", {"--set", "budget=65536", "--where", "tk == 32", "--where", "block_threads > 32"}).out,
                 "3\n");
    }

    void anEmptySpaceSaysWhyOnStandardError()
    {
        const ProgramResult result = run("count", {"--set", "budget=1"});
        QCOMPARE(result.exitCode, 0);
        QCOMPARE(result.out, "0\n");
        VERIFY_CONTAINS(result.err, "no config meets 'tm * tk * 4 <= budget'");
    }

    void listSortsPagesAndFormats()
    {
        QCOMPARE(listed({"--limit", "2"}), "block_x=32 tk=128 tm=64;block_x=32 tk=32 tm=64;");
        QCOMPARE(listed({"--sort", "tk", "--offset", "3", "--limit", "2"}),
                 "block_x=64 tk=32 tm=128;block_x=32 tk=128 tm=64;");
        QCOMPARE(listed({"--sort", "smem:desc", "--limit", "2", "--format", "csv", "--column", "smem"}),
                 "id,block_x,tk,tm,smem;32,128,64,32768;64,128,64,32768;");
        QCOMPARE(listed({"--offset", "99999999999999999999999999"}), "");
        QCOMPARE(listed({"--spec-keys"}).count(';'), 3);
        QCOMPARE(listed({"--sample", "4", "--seed", "9"}).count(';'), 4);
        QCOMPARE(QJsonDocument::fromJson(run("list", {"--format", "json"}).out.toUtf8()).array().size(), 6);
    }

    void anIdFindsItsRow()
    {
        const QString line = run("list", {"--offset", "4", "--limit", "1"}).out;
        const std::string id = line.section('\t', 0, 0).toStdString();
        QCOMPARE(run("list", {"--id", id}).out, line);
        QCOMPARE(run("list", {"--id", id, "--where", "tk == 128"}).exitCode, 1);
        const ProgramResult why = run("why", {id});
        QCOMPARE(why.exitCode, 0);
        VERIFY_CONTAINS(why.out, "row 5 of 6");
    }

    void infoCountsValuesKeysAndEffects()
    {
        const QString text = run("info").out.simplified();
        for (const char* part :
             {"Raw size 12 Rows 6 Spec keys 3", "512 0 unused", "6 tm * tk", "0 redundant tm >= block_x"})
            VERIFY_CONTAINS(text, part);
        const auto json = QJsonDocument::fromJson(run("info", {"--json", "--where", "tm == 64"}).out.toUtf8());
        QVERIFY(json["raw"] == 12 && json["rows"] == 4 && json["spec_keys"] == 2);
        QVERIFY(json["dimensions"][1]["values"][0]["value"] == 128 && json["dimensions"][1]["values"][0]["rows"] == 2);
        QVERIFY(json["constraints"][0]["removes"] == 6 && json["constraints"][1]["redundant"] == true);
    }

    void whyFillsInTheNumbersAndOffersTheNearest()
    {
        const ProgramResult result = run("why", {"tm=128", "tk=128", "block_x=64", "--where", "block_x < 64"});
        QCOMPARE(result.exitCode, 1);
        for (const char* part : {"kernel.toml:12", "tm * tk * 4 = 65536 > budget = 49152", "block_x = 64 >= 64",
                                 "block_x=32 (from 64), tk=32 (from 128)", "block_x=32 (from 64), tm=64 (from 128)"})
            VERIFY_CONTAINS(result.out, part);
    }

    void badInputExitsWithTwoAndACause()
    {
        const std::vector<std::pair<ProgramResult, const char*>> cases{
            {run("count", {"--where", "tmm > 1"}), "did you mean 'tm'"},
            {run("count", {"--where", "1 / (tm - 64)"}), "division by zero"},
            {run("list", {"--sort", "tm:down"}), "COLUMN:desc"},
            {run("list", {"--limit", "many"}), "whole number"},
            {run("why", {"tm=64"}), "needs a value for block_x, tk"}};
        for (const auto& [result, cause] : cases) {
            QCOMPARE(result.exitCode, 2);
            QCOMPARE(result.out, "");
            VERIFY_CONTAINS(result.err, cause);
        }
    }
};

QTEST_GUILESS_MAIN(SpaceCommandsTest)
#include "tst_space_commands.moc"
