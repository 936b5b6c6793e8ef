#include "core/spec/t1_python.h"
#include "core/spec/t1_spec.h"
#include "tests/support/fixtures.h"

#include <fmt/format.h>

using namespace ks;
using namespace ks::test;

namespace {

QString listed(const QString& python)
{
    QStringList texts;
    for (const Value& value : parsePythonValues(python.toStdString(), "n", {"t1.json", 3}))
        texts << QString::fromStdString(toText(value));
    return texts.join(' ');
}

KernelSpec withKernel(std::string_view kernel)
{
    return parseT1Spec(fmt::format(R"({{"ConfigurationSpace": {{"TuningParameters": [
        {{"Name": "block_size_y", "Values": "[4, 2]"}}, {{"Name": "tile", "Values": [3, 5]}}]}},
        "KernelSpecification": {{"KernelName": "k", "KernelFile": "k.cu", {}}}}})",
                                   kernel));
}

/// The values for the first config.
QString evaluated(const KernelSpec& spec, std::span<const std::optional<Expression>> expressions)
{
    const std::array<Value, 2> config{std::int64_t{4}, std::int64_t{3}};
    QStringList texts;
    for (const std::optional<Expression>& expression : expressions)
        texts << QString::fromStdString(toText(spec.scope.bind(expression.value()).evaluate(config)));
    return texts.join(' ');
}

} // namespace

class T1Test : public QObject {
    Q_OBJECT

private slots:
    void parsesValueLists()
    {
        QCOMPARE(listed("[1, -2, 0.5, 'a, b]', True,]"), "1 -2 0.5 a, b] true");
        QCOMPARE(listed("(1, 2)"), "1 2");
        QCOMPARE(listed("8"), "8");
        QCOMPARE(listed("[1, 2] + list(range(32, 96+1, 32))"), "1 2 32 64 96");
        QCOMPARE(listed("range(5, 0, -2)"), "5 3 1");
        QCOMPARE(listed("[0] + list(range(3, 3)) + list(range(4, 2, 5))"), "0");
        QCOMPARE(listed("[2**i for i in range(4)]"), "1 2 4 8");
        QCOMPARE(listed("[i / 2 for i in [1, 2]]"), "0.5 1.0");
        QCOMPARE(listed("[i if i > 2 else -i for i in range(1, 7) if 6 % i == 0 if i != 2]"), "-1 3 6");
        QCOMPARE(listed("sorted(a * b for a in (3, 1) for b in range(1, a + 1))"), "1 3 6 9");
    }

    void refusesWhatItWouldHaveToExecute()
    {
        const auto refusal = [](const QString& python) { return errorOf([&] { listed(python); }); };
        VERIFY_CONTAINS(refusal("__import__('os')"), "t1.json:3: the values of 'n' must be made of lists");
        VERIFY_CONTAINS(refusal("[open('x')]"), "open");
        VERIFY_CONTAINS(refusal("[1, 2"), "must be made of lists");
        VERIFY_CONTAINS(refusal("[1,, 2]"), "lack an expression");
        VERIFY_CONTAINS(refusal("range(1, 2, 0)"), "step of 0");
        VERIFY_CONTAINS(refusal("range(0.5)"), "integers");
        VERIFY_CONTAINS(refusal("[j for i in range(2)]"), "unknown name 'j'");
        VERIFY_CONTAINS(refusal("list(range(10**12))"), "the limit is 1,000,000");
        VERIFY_CONTAINS(refusal("[a for a in range(9999) for b in range(9999) if a < 0]"), "limit of 10,000,000");
        VERIFY_CONTAINS(refusal(QString("list(").repeated(50) + "[]" + QString(")").repeated(50)), "nested");
    }

    void namesTheLineOfAFaultInTheSpace()
    {
        const auto refusal = [](const std::string& text) { return errorOf([&] { parseT1Spec(text); }); };
        const std::string start =
            "\xEF\xBB\xBF{\"ConfigurationSpace\": {\r\n\"TuningParameters\": [{\"Name\": \"n\", \"Values\": 1\r\n}]";
        QCOMPARE(refusal(start + "}}"), "");
        VERIFY_CONTAINS(refusal(start + ",\r\n}}"), "t1.json:4: this is not JSON");
        VERIFY_CONTAINS(refusal(start + ",\n\"Conditions\": [\n{\"Expression\": \"m > 1\"}]}}"),
                        "t1.json:5: unknown name 'm'");
        VERIFY_CONTAINS(refusal(R"({"ConfigurationSpace": {"TuningParameters": [{"Name": "n"}]}})"),
                        "'Values' is missing");
        VERIFY_CONTAINS(refusal("{}"), "no 'ConfigurationSpace'");
        VERIFY_CONTAINS(refusal("[]"), "must hold a JSON object");
        VERIFY_CONTAINS(refusal(""), "not JSON");
        VERIFY_CONTAINS(refusal(std::string(100'000, '[')), "nested deeper");
    }

    void launchesAsKernelTunerDoesWithAProblemSize()
    {
        const KernelSpec spec = withKernel(R"json("Language": "CUDA", "ProblemSize": [1000, 10, 7],
            "GridDivX": ["block_size_x", "tile - 1"], "GridDivY": [], "GlobalSize": {"X": "stale"},
            "Arguments": [{"Name": "f", "Type": "float2", "MemoryType": "Vector", "AccessType": "ReadOnly",
                           "MemType": "Constant", "Size": "ProblemSize[1] * max(tile)"}])json");
        QCOMPARE(spec.whyNotRunnable, "");
        QCOMPARE(evaluated(spec, spec.bench.launch.block), "256 4 1");
        QCOMPARE(evaluated(spec, spec.bench.launch.grid), "2 3 7");
        QCOMPARE(spec.bench.arguments.size(), 2);
        QCOMPARE(spec.bench.arguments[1].symbol, "f");
        QCOMPARE(evaluated(spec, std::array{spec.bench.arguments[0].length}), "100");
    }

    void countsGlobalSizeInBlocksOrThreads()
    {
        const auto grid = [](const std::string& keys) {
            const KernelSpec spec =
                withKernel(keys + R"(, "GlobalSize": {"X": "30 / tile", "Y": 8}, "LocalSize": {"X": "block_size_y"})");
            return evaluated(spec, spec.bench.launch.grid);
        };
        QCOMPARE(grid(R"("Language": "CUDA")"), "10 8 1");
        QCOMPARE(grid(R"("Language": "OpenCL")"), "3 8 1");
        QCOMPARE(grid(R"("Language": "CUDA", "GlobalSizeType": "OpenCL")"), "3 8 1");
    }

    void keepsTheSpaceOfAnOddKernel()
    {
        const KernelSpec odd = withKernel(R"("Language": "CUDA", "ProblemSize": 9, "Arguments": [{"Type": "matrix"}])");
        QCOMPARE(odd.dimensions.size(), 2);
        QCOMPARE(odd.sources.size(), 1);
        VERIFY_CONTAINS(QString::fromStdString(odd.whyNotRunnable), "line 3: an argument of type 'matrix'");
        VERIFY_CONTAINS(QString::fromStdString(withKernel(R"("Language": "Julia")").whyNotRunnable), "'Julia'");
    }
};

QTEST_GUILESS_MAIN(T1Test)
#include "tst_t1.moc"
