#include "core/results/labels.h"
#include "core/results/recording.h"
#include "core/results/ship.h"
#include "tests/core/results/sample_runs.h"
#include "tests/support/fixtures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace ks;
using namespace ks::test;

namespace {

constexpr const char* winnerChecks = R"(
constexpr auto device = "Carte \"accélérée\" 1";
constexpr auto small = *scale_winners::find(device, {4096, 0.5});
static_assert(small.config.id == -1 && small.config.time == "-0.25" && small.verified);
static_assert(small.config.status == "it's \"b\"; DROP TABLE runs");
static_assert(small.compile_command == "nvcc -Did=-1 'a \\ b.cu'");
static_assert(small.method == "timed by CUDA events, cold cache");
constexpr auto large = *scale_winners::find(device, {1LL << 40, 0.5});
static_assert(large.config.id == INT64_MIN && !large.verified && large.caveats.substr(0, 10) == "Unverified");
static_assert(!scale_winners::find(device, {1, 0.5}) && !scale_winners::find("other", {4096, 0.5}));
)";

constexpr const char* oddNameChecks = R"(
constexpr auto config = x3d_sum_winners::find("a\\\n#error ?\?/ */", {1, true})->config;
static_assert(config.class_ == 1 && config.class__ == 2.5 && config.linux_ && config.x__y == 4);
)";

std::string shipped(const std::vector<RunRecord>& records, ShipFormat format)
{
    std::vector<SharedRun> runs(records.size());
    std::ranges::transform(records, runs.begin(), shared);
    std::ostringstream text;
    ship(text, pickWinners(runs), format);
    return text.str();
}

void verifyCompiles(const std::string& header, const std::string& checks)
{
    const Scratch scratch;
    scratch.write("winners.h", header);
    const ProgramResult compiler =
        runProgram("c++", {"-std=gnu++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only",
                           scratch.write("use.cpp", "#include \"winners.h\"\n" + checks)});
    QVERIFY2(compiler.exitCode == 0, qPrintable(compiler.err));
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void csvKeepsUsersNamesAndTextAsText()
    {
        const QStringList lines = QString::fromStdString(exported(fullRun(), ExportFormat::Csv)).split('\n');
        QCOMPARE(lines.size(), 5);
        QVERIFY(lines[0].startsWith("kscope_id,id,status,time,kscope_status,median_ms,"));
        VERIFY_CONTAINS(lines[1], R"(,-1,"it's ""b""; DROP TABLE runs",-0.25,ok,0.25,0.125,0.375,true,3,8,4,true,)");
        VERIFY_CONTAINS(lines[2], ",2,'=1+1,1.0,ok,0.75,0.5,1,false,3,,,false,\"throttled, stopped early");
        VERIFY_CONTAINS(lines[3], ",true,wrong,,,,false,");
        VERIFY_CONTAINS(lines[3], "timed by CUDA events");
    }

    void t4ReadsBackAsARecording()
    {
        const RunRecord record = parseRecording(exported(fullRun(), ExportFormat::T4), "out.json").value();
        QCOMPARE(runTitle(record.spec->name, record.setup), runTitle("scale", fullRun().setup));
        QCOMPARE(record.setup.timer, "CUDA events");
        QCOMPARE(record.results[2].measurement.status, Status::Wrong);
        const Result& winner = record.results[*answerOf(record).winner];
        QCOMPARE(configId(*record.spec, winner.config), configId(*fullRun().spec, fullRun().results[1].config));
        QCOMPARE(winner.measurement.samples, fullRun().results[1].measurement.samples);
        QCOMPARE(winner.flops, 2e9);
        QVERIFY(!winner.measurement.verified);
    }

    void runFileSurvivesALogCutInsideACharacter()
    {
        RunRecord record = fullRun();
        record.results[0].measurement.log = "caf\xC3";
        QCOMPARE(parseRecording(exported(record), "run.json")->results[0].measurement.log, "caf\uFFFD");
    }

    void headerCompilesAndFindsEachWinner()
    {
        RunRecord larger = fullRun();
        larger.setup.constants = {{"alpha", 0.5}, {"N", 1LL << 40}};
        larger.results[2].measurement = {.timing = Timing{0.1, 0.1, 0.1}};
        verifyCompiles(shipped({fullRun(), larger}, ShipFormat::Header), winnerChecks);
    }

    void headerCompilesWhateverTheNames()
    {
        RunRecord record{
            .setup = {.device = "a\\\n#error ?\?/ */", .constants = {{"device", 1}, {"winner", true}}},
            .spec = recordedSpec("3d-sum", {}, {{"class", {1}}, {"class_", {2.5}}, {"linux", {true}}, {"x*/y", {4}}}),
            .results = {{.config = {0, 0, 0, 0}, .measurement = timed(1)}}};
        verifyCompiles(shipped({record}, ShipFormat::Header), oddNameChecks);
        record.setup.constants.clear();
        verifyCompiles(shipped({record}, ShipFormat::Header), "static_assert(!x3d_sum_winners::find(\"\", {}));");
    }

    void shipsTheFastestCorrectConfigAsJson()
    {
        Measurement wrong = timed(1);
        wrong.status = Status::Wrong;
        const std::string json =
            shipped({runOf({{8, wrong}, {16, timed(2)}}), runOf({{8, timed(3)}}, "GPU 2")}, ShipFormat::Json);
        const QJsonArray winners = QJsonDocument::fromJson(json.c_str())["winners"].toArray();
        QCOMPARE(winners.size(), 2);
        QCOMPARE(winners[0]["config"]["tile"], 16);
        QCOMPARE(winners[0]["method"], "timed by CUPTI, cold cache");
        QCOMPARE(winners[1]["device"], "GPU 2");
    }

    void refusesToShipWhatIsAmbiguousOrWrong()
    {
        const auto errorFor = [](const std::vector<RunRecord>& records) {
            return errorOf([&] { shipped(records, ShipFormat::Header); });
        };
        VERIFY_CONTAINS(errorFor({runOf({{8, failed(Status::Wrong)}})}), "no config that succeeded");
        VERIFY_CONTAINS(errorFor({fullRun(), fullRun()}), "one for each device and problem size");
        VERIFY_CONTAINS(errorFor({fullRun(), runOf({{8, timed(1)}})}), "ship them separately");
    }
};

QTEST_GUILESS_MAIN(ExportTest)
#include "tst_export.moc"
