#include "core/workspace/result_columns.h"
#include "tests/core/results/sample_runs.h"
#include "tests/support/fixtures.h"

using namespace ks;
using namespace ks::test;

namespace {

std::optional<Value> cell(const std::vector<Column>& columns, const std::string& name, const Config& config)
{
    return std::ranges::find(columns, name, &Column::name)->value(config);
}

} // namespace

class ResultColumnsTest : public QObject {
    Q_OBJECT

private slots:
    void followsResultsIntoASpecWithOtherValues()
    {
        RunRecord record = runOf({{8, timed(1)}, {16, timed(4)}, {32, failed(Status::Wrong)}, {64, timed(2)}});
        ResultColumns results(recordedSpec("scale", {}, {{"tile", {4, 32, 16, 8}}}));
        const std::vector<Column> columns = results.columns();
        QVERIFY(!cell(columns, "time_ms", {2}));

        results.reset(&record);
        QCOMPARE(cell(columns, "time_ms", {2}), Value(4.0));
        QCOMPARE(cell(columns, "speed", {2}), Value(0.25));
        QCOMPARE(cell(columns, "status", {1}), Value("wrong"));
        QVERIFY(!cell(columns, "time_ms", {1}));
        QVERIFY(!cell(columns, "status", {0}));
        QCOMPARE(results.indexOf({3}), 0);

        record.results[0].measurement = timed(8);
        results.update(record, 0);
        QCOMPARE(cell(columns, "speed", {3}), Value(0.5));

        results.reset(nullptr);
        QVERIFY(!cell(columns, "status", {1}));
    }

    void givesWayToTheUsersNames()
    {
        const std::vector<Column> columns = resultColumns(fullRun());
        QCOMPARE(std::ranges::count(columns, "status", &Column::name), 0);
        QCOMPARE(cell(columns, "tflops", {0, 1, 1}), Value(8.0));
        QCOMPARE(cell(columns, "gbps", {0, 1, 1}), Value(4.0));
    }
};

QTEST_GUILESS_MAIN(ResultColumnsTest)
#include "tst_result_columns.moc"
