#include "core/results/formats/gzip.h"
#include "core/results/labels.h"
#include "core/results/load_run.h"
#include "core/results/recording.h"
#include "tests/core/results/sample_runs.h"
#include "tests/support/fixtures.h"

#include <nlohmann/json.hpp>

using namespace ks;
using namespace ks::test;
using Json = nlohmann::json;

namespace {

const std::string cacheHeader = R"({"device_name": "Carte à 1", "kernel_name": "copy", "problem_size": [64, 32],
"tune_params_keys": ["tile", "fast"], "tune_params": {"tile": [8, 4, 2], "fast": [true, false]}, "cache": {)";

const std::string cacheEntries = R"(
"8,True": {"tile": 8, "fast": true, "GFLOP/s": 5, "time": 2.0, "times": [1.9, 2.0, 2.1], "timestamp": "2026-03-04 05:06:07.8+00:00"},
"8,False": {"tile": 8, "fast": false, "time": "CompilationFailedConfig", "times": [0.1]},
"4,True": {"tile": 4, "fast": true, "__error__": "RuntimeFailedConfig", "rate": NaN},
"4,False": {"tile": 4, "fast": false, "time": 1.5, "times": [9, 9.5], "GB/s": -Infinity, "extra": {"a": "}"}})";

const std::string cache = cacheHeader + cacheEntries + "}\n}";

RunRecord parsed(const std::string& text)
{
    return parseRecording(text, "folder/sample.json").value();
}

QString errorIn(const std::string& text)
{
    return errorOf([&] { parseRecording(text, "sample.json"); });
}

std::string edited(std::string text, const std::string& from, const std::string& to)
{
    return text.replace(text.find(from), from.size(), to);
}

std::string gzipped(const std::string& text)
{
    const Scratch scratch;
    runProgram("gzip", {scratch.write("text", text)});
    return readFile(scratch.path("text.gz"), mebibyte);
}

std::string winnerOf(const RunRecord& record)
{
    return configText(*record.spec, record.results.at(answerOf(record).winner.value()).config);
}

void compareWithExpected(const RunRecord& record, const Json& expected)
{
    const Answer answer = answerOf(record);
    QCOMPARE(record.results.size(), expected["entries"].get<std::size_t>());
    QCOMPARE(answer.succeeded, expected["successful"].get<std::size_t>());
    QCOMPARE(answer.withinFivePercent, expected["within_5_percent"].get<std::size_t>());
    QCOMPARE(record.setup.device, expected.value("device", record.setup.device));
    QCOMPARE(rawSize(*record.spec).clamped(), expected.value("raw_size", rawSize(*record.spec).clamped()));
    QCOMPARE(recordedRows(record)->count().clamped(), record.results.size());

    std::map<std::string, int> failures;
    std::vector<Json> fastest;
    for (const Result& result : record.results) {
        const Measurement& measured = result.measurement;
        QVERIFY(!measured.verified);
        if (!measured.timing)
            ++failures[measured.message.substr(0, measured.message.find(':'))];
        else if (qFuzzyCompare(measured.timing->median, expected["best_time_ms"].get<double>()))
            fastest.push_back(Json::parse(configJson(*record.spec, result.config)));
    }
    QCOMPARE(Json(failures).dump(), expected["failures"].dump());
    QCOMPARE(fastest.size(), expected["configs_tied_for_best"].get<std::size_t>());
    QCOMPARE(answer.winner.has_value(), !fastest.empty());
    if (!answer.winner)
        return;

    QCOMPARE(record.results[*answer.winner].measurement.timing->median, expected["best_time_ms"].get<double>());
    Json best = expected["best_config"];
    for (Json& value : best)
        value = value.is_structured() ? Json(value.dump()) : value;
    QCOMPARE(std::ranges::count(fastest, best), 1);
}

} // namespace

class RecordingsTest : public QObject {
    Q_OBJECT

private slots:
    void matchesTheRealRecordings()
    {
        SKIP_WITHOUT_CASES();
        const auto folder = casesFolder() / "recordings";
        const Json all = Json::parse(readFile(folder / "expected.json", mebibyte));
        QVERIFY(!all.empty());
        for (const auto& [name, expected] : all.items()) {
            compareWithExpected(loadRunFile(folder / name), expected);
            QVERIFY2(!QTest::currentTestFailed(), name.c_str());
        }
        for (const auto& input : std::filesystem::directory_iterator(casesFolder() / "t1"))
            QVERIFY2(!readRecording(input), input.path().c_str());
    }

    void readsAKernelTunerCache()
    {
        const RunRecord record = parsed(cache);
        QCOMPARE(runTitle(record.spec->name, record.setup), "copy on Carte à 1, size_x=64 size_y=32");
        QCOMPARE(methodLabel(record.setup), "recorded by Kernel Tuner on Carte à 1");
        QCOMPARE(record.started, "2026-03-04T05:06:07Z");
        QCOMPARE(record.spec->origin, SpecOrigin::Recording);
        QCOMPARE(record.spec->dimensions[1].values, (std::vector<Value>{8, 4, 2}));
        QCOMPARE(record.results[1].measurement.status, Status::CompileFailed);
        QCOMPARE(record.results[2].measurement.status, Status::Crashed);
        QCOMPARE(*teraflopsPerSecond(record.results[0]), 0.005);
        QCOMPARE(winnerOf(record), "fast=false tile=4");
        QCOMPARE(configText(*record.spec, recordedRows(record)->at(1)), "fast=true tile=4");
    }

    void namesAnotherObjectiveAndKeepsHugeIntegersApart()
    {
        const RunRecord record = parsed(R"({"device_name": "GPU", "kernel_name": "k", "objective": "energy",
            "tune_params_keys": ["seed"], "cache": {"1": {"seed": 9223372036854775809, "time": 2, "energy": 1},
                                                    "2": {"seed": 9223372036854775810, "time": 1, "energy": 2}}})");
        QCOMPARE(winnerOf(record), "seed=9223372036854775810");
        QCOMPARE(record.results.size(), 2U);
        VERIFY_CONTAINS(QString::fromStdString(answerOf(record).caveats.at(0)),
                        "tuned for energy, ranked here by time");
    }

    void givesAnIntervalOnlyWhereTheSamplesBearTheTimeOut()
    {
        const RunRecord record = parsed(cache);
        // Student's t for three samples is 4.303.
        QVERIFY(std::abs(record.results[0].measurement.timing->high - (2 + 4.303 * 0.1 / std::sqrt(3))) < 1e-4);
        QCOMPARE(timingLabel(*record.results[3].measurement.timing), "1.500 ms");
    }

    void readsACacheThatWasInterruptedAnywhere()
    {
        for (std::size_t length = 0; length <= cacheEntries.size(); ++length) {
            const std::string written = cacheEntries.substr(0, length);
            const auto whole = QString::fromStdString(cacheEntries.substr(0, length + 1)).count("},");
            QCOMPARE(parsed(cacheHeader + written).results.size(), whole + (length == cacheEntries.size()));
        }
    }

    void readsFilesAsPeopleSaveThem()
    {
        const std::string clean = exported(parsed(cache));
        const std::string windows = "\xEF\xBB\xBF" + QString::fromStdString(cache).replace("\n", "\r\n").toStdString();
        QCOMPARE(exported(parsed(windows)), clean);
        QCOMPARE(exported(parsed(gzipped(windows))), clean);
        QCOMPARE(exported(parsed(gzipped(cacheHeader) + gzipped(cacheEntries))), clean);
        QCOMPARE(exported(parsed(Json::parse(clean).dump(4))), clean);
    }

    void readsAParameterNamedTime()
    {
        const RunRecord record =
            parsed(R"({"cache": {"-3": {"time": 0.5}}, "tune_params_keys": ["time"], "tune_params": {"time": [-3]}})");
        QCOMPARE(winnerOf(record), "time=-3");
    }

    void readsT4()
    {
        const std::string t4 = R"({"results": [
{"configuration": {"n": 16, "m": "b"}, "times": {"runtimes": [900]}, "invalidity": "correct", "correctness": 1,
 "measurements": [{"name": "energy", "value": 1, "unit": "J"}, {"name": "time", "value": 900, "unit": ""}]},
{"configuration": {"m": "a", "n": 4}, "times": {"runtimes": [600, 800]}, "invalidity": "correct", "correctness": 1},
{"configuration": {"n": 8, "m": "a"}, "times": {"runtimes": [1]}, "invalidity": "correct", "correctness": 0},
{"configuration": {"n": 8, "m": "b"}, "invalidity": "timeout", "correctness": 1}
], "metadata": {"timeunit": "microseconds"}})";
        const RunRecord record = parsed(t4);
        QCOMPARE(record.spec->name, "sample");
        QCOMPARE(record.spec->dimensions[1].values, (std::vector<Value>{4, 8, 16}));
        QCOMPARE(winnerOf(record), "m=a n=4");
        QCOMPARE(record.results[0].measurement.timing->median, 0.9);
        QCOMPARE(record.results[2].measurement.status, Status::Wrong);
        QCOMPARE(record.results[3].measurement.status, Status::TimedOut);

        VERIFY_CONTAINS(errorIn(edited(t4, "microseconds", "ticks")), "unknown unit of time 'ticks'");
        VERIFY_CONTAINS(errorIn(edited(t4, R"(, "n": 4)", "")), "sample.json:4: this result lacks the parameter 'n'");
        VERIFY_CONTAINS(errorIn(t4.substr(0, 300)), "sample.json:4: the file is cut short");
        VERIFY_CONTAINS(errorIn(t4 + t4), "more text follows");
        QCOMPARE(parsed(edited(t4, R"("n": 8, "m": "a")", R"("n": 4, "m": "a")")).results[1].measurement.status,
                 Status::Wrong);
    }

    void readsKtt()
    {
        const RunRecord record = parsed(R"({"Metadata": {"Device": "GPU 2", "TimeUnit": "Microseconds",
"Timestamp": "2026-01-02 03:04:5 UTC"}, "Results": [
{"Configuration": [{"Name": "TILE", "Value": 1}], "KernelName": "K", "Status": "ValidationFailed", "TotalDuration": 0.0},
{"Configuration": [{"Name": "TILE", "Value": 2}], "KernelName": "K", "Status": "Ok", "TotalDuration": 250.0}]})");
        QCOMPARE(runTitle(record.spec->name, record.setup), "K on GPU 2");
        QCOMPARE(record.started, "2026-01-02T03:04:05Z");
        QCOMPARE(record.results[0].measurement.status, Status::Wrong);
        QCOMPARE(record.results[1].measurement.timing->median, 0.25);
    }

    void readsLaunchboundWithItsVerdicts()
    {
        const Scratch scratch;
        const auto file = scratch.write("results.json", R"({"schema": "results.v1", "kernel": "sum", "candidates": [
{"id": "a", "config": "block_x=64 tile=1", "status": "ok", "summary": {"median_ms": 1, "ci95_lo_ms": 0.9, "ci95_hi_ms": 1.1}},
{"id": "b", "config": "block_x=32 tile=1", "status": "ok", "times_ms": [], "summary": {"median_ms": 2}},
{"id": "c", "config": "block_x=32 tile=2", "status": "timeout", "error": "hung", "summary": null}]})");
        const RunRecord record = loadRunFile(file);
        QCOMPARE(winnerOf(record), "block_x=64 tile=1");
        QCOMPARE(record.results[0].measurement.timing->high, 1.1);
        QCOMPARE(record.results[2].measurement.message, "timeout: hung");

        scratch.write("verdicts.json", R"({"candidates": [{"id": "a", "verdict": "disqualified"}]})");
        QCOMPARE(winnerOf(loadRunFile(file)), "block_x=32 tile=1");
    }

    void leavesOtherFilesToOtherReaders()
    {
        for (const char* text : {"", "[1]", "[kernel]", R"({"General": {"results": 1}, "Name": "cache", )"})
            QVERIFY(!parseRecording(text, "other.json"));
    }

    void namesTheLineAndCauseOfDamage()
    {
        VERIFY_CONTAINS(errorIn(edited(cache, "1.5,", "1,5,")), "sample.json:6: ");
        VERIFY_CONTAINS(errorIn(edited(cache, "à", "\xE0")), "not UTF-8");
        // Neither may pass for an interruption, which would lose entries unnoticed.
        VERIFY_CONTAINS(errorIn(edited(cache, "[0.1]}", "[0.1]")), "lacks a closing bracket");
        VERIFY_CONTAINS(errorIn(edited(cacheHeader + cacheEntries, "[0.1]}", "[0.1]")), "lacks a closing bracket");
        VERIFY_CONTAINS(errorIn(cacheHeader + R"("8,True": {"score": 1}}})"), "holds no times");
        VERIFY_CONTAINS(errorIn(gzipped(cache).substr(0, 100)), "sample.json: the gzip data is cut short");

        const std::string run = exported(fullRun());
        VERIFY_CONTAINS(errorIn(edited(run, R"("version": 1)", R"("version": 2)")), "newer Kernelscope");
        VERIFY_CONTAINS(errorIn(edited(run, R"("status": "ok")", R"("status": "wrong")")), "a timing if and only if");
    }

    void refusesWhatIsTooLarge()
    {
        const Scratch scratch;
        const auto huge = scratch.write("huge.json", "{");
        std::filesystem::resize_file(huge, maxRecordingBytes + 1);
        VERIFY_CONTAINS(errorOf([&] { readRecording(huge); }), "the limit is 1 GiB");

        const std::string megabyte = gzipped(std::string(mebibyte, ' '));
        QCOMPARE(gunzip(megabyte, mebibyte, 0).size(), mebibyte);
        VERIFY_CONTAINS(errorOf([&] { gunzip(megabyte, mebibyte - 1, 0); }), "unpacks to more than the limit");
        // The size that this one states at its end is small.
        VERIFY_CONTAINS(errorOf([&] { gunzip(megabyte + gzipped("{}"), mebibyte, 0); }),
                        "unpacks to more than the limit");
    }
};

QTEST_GUILESS_MAIN(RecordingsTest)
#include "tst_recordings.moc"
