#include "core/measure/elements.h"
#include "core/measure/expectation.h"
#include "core/measure/launch_checks.h"
#include "tests/support/fixtures.h"

#include <bit>
#include <cmath>

using namespace ks;
using enum ElementType;

class ChecksTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t side = 12;
    static constexpr std::size_t depth = 4096;

    static double rounded(ElementType type, double value) { return elementAt(type, elementBytes(type, value), 0); }

    static std::string elementsOf(ElementType type, const std::vector<double>& values)
    {
        std::string elements;
        for (const double value : values)
            elements += elementBytes(type, value);
        return elements;
    }

    /// A product of random matrices, in which `add(sum, a, b)` takes each step.
    template <class Add>
    static std::string product(ElementType type, std::size_t terms, Add add)
    {
        const std::string left = randomElements(type, side * depth, 1, 0);
        const std::string right = randomElements(type, side * depth, 2, 0);
        std::vector<double> sums(side * side);
        for (std::size_t at = 0; at < sums.size(); ++at) {
            for (std::size_t k = 0; k < terms; ++k)
                sums[at] = add(sums[at], elementAt(type, left, at / side * depth + k),
                               elementAt(type, right, at % side * depth + k));
        }
        return elementsOf(type, sums);
    }

    static std::uint64_t faults(ElementType type, const std::string& expected, const std::string& actual,
                                const Tolerances& given = {})
    {
        const Expectation expectation(type, expected);
        return expectation.compare(actual, expectation.tolerance(given)).count;
    }

private slots:
    void narrowFloatsReadBackAndRoundToEven()
    {
        for (const ElementType type : {F8E4M3, F8E5M2, F16, BF16}) {
            const std::span<const float> values = narrowFloatValues(type);
            for (std::size_t bits = 0; bits < values.size(); bits += sizeOf(type) == 1 ? 1 : 7)
                QVERIFY(std::isnan(values[bits]) || rounded(type, values[bits]) == values[bits]);
            QVERIFY(std::isnan(values.back()));
        }
        QCOMPARE(elementBytes(F16, 1.0), std::string("\x00\x3c", 2));
        QCOMPARE(elementBytes(BF16, -2.0), std::string("\x00\xc0", 2));
        QCOMPARE(elementBytes(F8E4M3, 448.0), "\x7e");
        QCOMPARE(elementBytes(F8E5M2, 57344.0), "\x7b");
        QCOMPARE(rounded(F16, 2049), 2048);
        QCOMPARE(rounded(F16, 2051), 2052);
        QCOMPARE(rounded(F16, 0x1p-24), 0x1p-24);
    }

    void refusesNumbersThatDoNotFit()
    {
        QCOMPARE(elementText(I8, elementBytes(I8, std::int64_t{-128}), 0), "-128");
        QCOMPARE(elementText(U64, elementBytes(U64, INT64_MAX), 0), "9223372036854775807");
        for (const auto& [type, value] : std::vector<std::pair<ElementType, double>>{
                 {I8, 128}, {U32, -1}, {I32, 0.5}, {F16, 1e5}, {F8E4M3, 500}, {F32, 1e39}})
            VERIFY_CONTAINS(test::errorOf([&] { elementBytes(type, value); }), "cannot hold");
    }

    void randomElementsAreSeededAndInRange()
    {
        for (const std::string& name : elementTypeNames()) {
            const ElementType type = *parseElementType(name);
            const std::string elements = randomElements(type, 4000, 7, 10);
            QVERIFY(elements == randomElements(type, 4000, 7, 10) && elements != randomElements(type, 4000, 8, 10));
            double sum = 0;
            for (std::size_t index = 0; index < 4000; ++index) {
                const double value = elementAt(type, elements, index);
                QVERIFY(isFloat(type) ? std::abs(value) <= 1 : value >= 0 && value < 10);
                sum += value;
            }
            QVERIFY(std::abs(sum / 4000 - (isFloat(type) ? 0 : 4.5)) < 0.2);
        }
    }

    void defaultsPassALowPrecisionGemmAndFailAShortOne()
    {
        const auto exactly = [](double sum, double a, double b) { return sum + a * b; };
        const auto inHalves = [](double sum, double a, double b) { return rounded(F16, sum + a * b); };
        const auto inTf32 = [](double sum, float a, float b) {
            const auto cut = [](float value) {
                return std::bit_cast<float>(std::bit_cast<std::uint32_t>(value) & ~0x1fffU);
            };
            return static_cast<float>(sum) + cut(a) * cut(b);
        };
        QCOMPARE(faults(F32, product(F32, depth, exactly), product(F32, depth, inTf32)), 0U);
        QCOMPARE(faults(F16, product(F16, depth, exactly), product(F16, depth, inHalves)), 0U);
        for (const ElementType type : {F32, F16, BF16})
            QVERIFY(faults(type, product(type, depth, exactly), product(type, depth - 32, exactly)) > side * side / 3);
    }

    void aGivenRelativeToleranceIsNotWidenedByTheDefaults()
    {
        const std::string expected = elementsOf(F32, {1, 1});
        const std::string actual = elementsOf(F32, {1, 1.0001});
        QCOMPARE(faults(F32, expected, actual), 0U);
        QCOMPARE(faults(F32, expected, actual, {.relative = 1e-6}), 1U);
    }

    void masksDoNotWidenTheToleranceOfTheRest()
    {
        const std::string data = randomElements(F32, 600, 1, 0);
        for (const double mask : {-1e4, -1e9, -3e38}) {
            for (const std::size_t masked : {1U, 400U, 599U}) {
                const std::string masks = elementsOf(F32, std::vector(masked, mask));
                const std::string rest = data.substr(masks.size());
                const std::string zeros(rest.size(), '\0');
                QVERIFY(faults(F32, masks + rest, masks + zeros) > (600 - masked) * 9 / 10);
                QVERIFY(faults(F32, masks + zeros, masks + rest) > (600 - masked) * 9 / 10);
            }
        }
    }

    void ordinaryDataIsScaledByItsWholeRms()
    {
        const std::vector<double (*)(double)> shapes{[](double x) { return x; },
                                                     [](double x) { return 1e12 * x * x * x; },
                                                     [](double x) { return std::max(x, 0.0); },
                                                     [](double x) { return x > 0 ? 1.0 : 0.0; },
                                                     [](double x) { return x > 0.99 ? 1e-20 : x; },
                                                     [](double x) { return 40 * x / (1 + std::exp(-40 * x)); }};
        const std::string data = randomElements(F64, 2000, 1, 0);
        for (const auto shape : shapes) {
            std::vector<double> values;
            double squares = 0;
            for (std::size_t index = 0; index < 2000; ++index)
                squares += std::pow(values.emplace_back(shape(elementAt(F64, data, index))), 2);
            const Expectation expectation(F64, elementsOf(F64, values));
            QCOMPARE(expectation.tolerance({.relative = 1}).absolute, std::sqrt(squares / 2000));
        }
    }

    void onlyAnEqualInfinityMatchesOne()
    {
        const std::string expected = elementsOf(F32, {INFINITY, 1});
        QCOMPARE(faults(F32, expected, elementsOf(F32, {INFINITY, 1.00001})), 0U);
        QCOMPARE(faults(F32, expected, elementsOf(F32, {1e30, 2})), 2U);
        QCOMPARE(faults(F32, expected, elementsOf(F32, {-INFINITY, NAN})), 2U);
    }

    void integersAreExactPastADoublesPrecision()
    {
        QCOMPARE(faults(I64, elementBytes(I64, INT64_MAX), elementBytes(I64, INT64_MAX - 1)), 1U);
        QCOMPARE(faults(U8, "ab", "bd", {.absolute = 1}), 1U);
    }

    void matchesBuffersToPointers_data()
    {
        QTest::addColumn<QString>("parameter");
        QTest::addColumn<QString>("buffer");
        QTest::addColumn<bool>("accepted");
        const auto row = [](const char* parameter, const char* buffer, bool accepted) {
            QTest::addRow("%s, %s", parameter, buffer) << parameter << buffer << accepted;
        };
        row("__half const*", "f16", true);
        row("ushort*", "bf16", true);
        row("float4 const*", "f16", true);
        row("void*", "f64", true);
        row("Span<float>", "i32", true);
        row("unsigned long long*", "u64", true);
        row("float*", "f16", false);
        row("__half*", "bf16", false);
        row("int*", "i64", false);
        row("unsigned long", "f32", false);
    }

    void matchesBuffersToPointers()
    {
        QFETCH(QString, parameter);
        QFETCH(QString, buffer);
        const std::vector<Buffer> buffers{{.type = *parseElementType(buffer.toStdString())}};
        const KernelInfo kernel{.parameterTypes = {parameter.toStdString()}};
        QTEST(test::errorOf([&] { checkArguments({.arguments = {BufferIndex{0}}}, kernel, buffers); }).isEmpty(),
              "accepted");
    }

    void choosesTheArchitectureToCompileFor()
    {
        QCOMPARE(architectureFor({}, 86), "86");
        QCOMPARE(architectureFor({.capability = "8.0"}, 120), "120");
        QCOMPARE(architectureFor({.capability = "8.0"}, 75), "80");
        QCOMPARE(architectureFor({.capability = "9.0a"}, 100), "90a");
        QCOMPARE(architectureFor({.capability = "10.0f"}, 103), "103f");
    }
};

QTEST_GUILESS_MAIN(ChecksTest)
#include "tst_checks.moc"
