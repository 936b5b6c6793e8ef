#include "core/expr/batch_formula.h"
#include "core/expr/explain.h"
#include "tests/support/fixtures.h"
#include "tests/support/random_expressions.h"

using namespace ks;
using namespace ks::test;

namespace {

const std::vector<Value> variables{std::int64_t{6}, std::int64_t{-4}, std::int64_t{0}, std::string("row")};

Scope testScope()
{
    Scope scope;
    for (const char* name : {"a", "b", "zero", "layout"})
        scope.addVariable(name, std::span(&variables[scope.names().size()], 1));
    scope.addConstant("size", std::int64_t{64});
    scope.addDefinition("area", Expression::parse("a * side"));
    scope.addDefinition("side", Expression::parse("size / 2"));
    return scope;
}

/// The value as a literal, or the cause of the error.
QString resultOf(const std::string& text, Dialect dialect = Dialect::Toml, const Scope& scope = testScope())
{
    try {
        return toLiteral(scope.bind(Expression::parse(text, dialect)).evaluate(variables)).c_str();
    } catch (const Error& error) {
        return error.cause().c_str();
    }
}

std::string repeated(std::string_view part, int times)
{
    std::string text;
    for (int i = 0; i < times; ++i)
        text += part;
    return text;
}

using Cases = std::initializer_list<std::pair<const char*, const char*>>;

void addCases(Cases cases)
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("expected");
    for (const auto& [text, expected] : cases)
        QTest::newRow(*text ? text : "empty") << text << expected;
}

} // namespace

class LanguageTest : public QObject {
    Q_OBJECT

private slots:
    void values_data()
    {
        // clang-format off
        addCases({
            {"1 + 2 * 3", "7"}, {"-2 ** 2", "-4"}, {"2 ** 3 ** 2", "512"}, {"2 ** -1", "0.5"}, {"1 << 2 + 1", "8"},
            {"1 | 6 & 3 ^ 1", "3"}, {"~a", "-7"}, {"0x10 + 0b11 + 0o7 + 1_000", "1026"}, {"1e3", "1000.0"},
            {"-7 / 2", "-3"}, {"-7 % 2", "-1"}, {"-7 // 2", "-4"}, {"7.0 / 2", "3.5"}, {"-7.5 // 2", "-4.0"},
            {"-7.5 % 2", "0.5"}, {"floor_mod(a, b)", "-2"}, {"ceil_div(7, 2)", "4"}, {"ceil_div(-7, 2)", "-3"},
            {"min(3, a, b)", "-4"}, {"max(1, 2.5)", "2.5"}, {"abs(b)", "4"}, {"gcd(a, b)", "2"}, {"lcm(a, b)", "12"},
            {"is_pow2(size)", "true"}, {"is_pow2(0)", "false"}, {"float(a) / 4", "1.5"}, {"int(-2.7)", "-2"},
            {"b < zero < a", "true"}, {"b < a < zero", "false"}, {"(a & 1) == 0", "true"}, {"a & (1 == 1)", "0"},
            {"not a == 1", "true"}, {"!a == 1", "false"}, {"zero or a", "6"}, {"zero || a", "true"},
            {"a and b", "-4"}, {"(a && b) + 1", "2"}, {"True and not false", "true"}, {"true + true", "2"},
            {"zero != 0 and a % zero == 0", "false"}, {"1 if a else 1 / 0", "1"}, {"1 if zero else 2 if b else 3", "2"},
            {"a in [2, 6.0]", "true"}, {"a not in (b, size,)", "true"}, {"a in []", "false"}, {"layout", "\"row\""},
            {"layout in ['col', \"row\"]", "true"}, {"layout < 'z'", "true"}, {"layout == 1", "false"},
            {"'a\"\\\\'", "\"a\\\"\\\\\""}, {"area + 1", "193"}, {"-9223372036854775808 % -1", "0"},
            {"9007199254740993 > 9007199254740992.0", "true"}, {"-1 >> 99", "-1"},
            {"a in range(7)", "true"}, {"a in range(1, 6)", "false"}, {"b not in range(8, -9, -4)", "false"},
            {"min([a, b, 1])", "-4"}, {"spill_rows(75968, 65535)", "2"}, {"spill_rows(11, 4)", "3"}});
        // clang-format on
    }

    void values()
    {
        QFETCH(QString, text);
        QTEST(resultOf(text.toStdString()), "expected");
    }

    void mistakes_data()
    {
        // clang-format off
        addCases({
            {"", "empty"}, {"a +", "expected a value at the end"}, {"(a", "expected ')'"}, {"a b", "expected an operator"},
            {"a = 1", "write '=='"}, {"a ? 1 : 2", "if condition else"}, {"a ≤ 1", "unexpected '≤'"},
            {"'row", "closing quote"}, {"1.0f", "not a number"}, {"010", "octal"}, {"a in 4", "a list"},
            {"9223372036854775808", "64 bits"}, {"a & 1 == 0", "add parentheses"}, {"0 < a | 1", "add parentheses"},
            {"sise", "did you mean 'size'"}, {"mn(1, 2)", "did you mean 'min'"}, {"abs(1, 2)", "takes 1 argument"},
            {"layout + 1", "layout is a string"}, {"layout < 1", "compared with a number"}, {"1.5 << a", "a float"},
            {"a / zero", "division by zero in 'a / zero'"}, {"1.0 % zero", "division by zero"},
            {"0 ** -1", "division by zero"}, {"2 ** 63", "overflow"}, {"1 << 63", "overflow"}, {"1e308 * 10", "overflow"},
            {"9223372036854775807 + 1", "overflow"}, {"-9223372036854775808 / -1", "overflow"},
            {"abs(-9223372036854775808)", "overflow"}, {"1 << b", "negative count"},
            {"a in range(b)", "whole numbers"}, {"a in range(1, 2, 0)", "range()"}, {"a in range(99999)", "10,000"}});
        // clang-format on
    }

    void mistakes()
    {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(resultOf(text.toStdString()), expected);
    }

    void aMistakeKnowsItsPlaceAndItsBytes()
    {
        try {
            testScope().bind(Expression::parse("a + sise * 2", Dialect::Toml, {"k.toml", 7}));
            QFAIL("no error");
        } catch (const ExpressionError& error) {
            QVERIFY(QString(error.what()).startsWith("k.toml:7"));
            QCOMPARE(std::pair(error.begin(), error.end()), std::pair(4UL, 8UL));
        }
    }

    void floatsPrintShortestWithAPointOrExponent()
    {
        for (const char* text : {"1.0", "0.1", "-0.0", "100000.0", "1e+16", "1e-05", "0.30000000000000004"})
            QCOMPARE(toText(parseValue(text)), text);
        QVERIFY(parseValue("nan") == Value("nan"));
    }

    void hugeExpressionsAreRefusedAndLongOnesWork()
    {
        QCOMPARE(resultOf(repeated("(", 200) + "a" + repeated(")", 200)), "6");
        QCOMPARE(resultOf("a" + repeated(" + a", 900)), "5406");
        QCOMPARE(resultOf("a in [" + repeated("-1, ", 30000) + "6]"), "true");
        for (const char* opener : {"(", "-", "not ", "abs(", "a ** ", "a if a else ", "a in ["})
            VERIFY_CONTAINS(resultOf(repeated(opener, 100000) + "a"), "more than 200 deep");
        for (const char* link : {" + a", " or a", " < a"})
            VERIFY_CONTAINS(resultOf("a" + repeated(link, 100000)), "limit of 1000 operations");
    }

    void definitionsCannotLoopOrExplode()
    {
        Scope scope = testScope();
        scope.addDefinition("p", Expression::parse("q + 1"));
        scope.addDefinition("q", Expression::parse("p + 1"));
        for (const char* family : {"twice0", "alias0", "tall0"})
            scope.addDefinition(family, Expression::parse("a"));
        for (int i = 1; i <= 300; ++i) {
            scope.addDefinition(fmt::format("twice{}", i),
                                Expression::parse(fmt::format("twice{0} + twice{0}", i - 1)));
            scope.addDefinition(fmt::format("alias{}", i), Expression::parse(fmt::format("alias{}", i - 1)));
            scope.addDefinition(fmt::format("tall{}", i),
                                Expression::parse(fmt::format("tall{}{}", i - 1, repeated("+a", 20))));
        }
        VERIFY_CONTAINS(resultOf("p", Dialect::Toml, scope), "p -> q -> p");
        VERIFY_CONTAINS(resultOf("twice100", Dialect::Toml, scope), "limit of 20000 operations");
        VERIFY_CONTAINS(resultOf("alias300", Dialect::Toml, scope), "more than 200 deep");
        VERIFY_CONTAINS(resultOf("tall150", Dialect::Toml, scope), "too deep");
    }

    void pythonConverts_data()
    {
        // clang-format off
        addCases({
            {"a / b", "float(a) / b"}, {"a % b == 0", "a % b == 0"}, {"a % b < 0", "floor_mod(a, b) < 0"},
            {"a & 1 == 0", "(a & 1) == 0"}, {"size % ((a * b)/b) == 0", "size % (float((a * b))/b) == 0"},
            {"0 != a % b < 0", "0 != floor_mod(a, b) < 0"}, {"a / b / b % 5", "floor_mod(float(float(a) / b) / b, 5)"}});
        // clang-format on
    }

    void pythonConverts()
    {
        QFETCH(QString, text);
        const std::string converted = Expression::parse(text.toStdString(), Dialect::Python).tomlText();
        QTEST(QString(converted.c_str()), "expected");
        QCOMPARE(resultOf(converted), resultOf(text.toStdString(), Dialect::Python));
    }

    void convertedPythonKeepsItsValue()
    {
        QCOMPARE(resultOf("a / b + a % b", Dialect::Python), "-3.5");
        RandomExpressions random(1, {"a", "b", "zero"});
        const Scope scope = testScope();
        for (int i = 0; i < 1500; ++i) {
            const std::string text = random.number(3, true);
            const QString converted =
                resultOf(Expression::parse(text, Dialect::Python).tomlText(), Dialect::Toml, scope);
            QCOMPARE(converted.section(" in '", 0, 0), resultOf(text, Dialect::Python, scope).section(" in '", 0, 0));
        }
    }

    void substitutionAddsOnlyTheParenthesesNeeded()
    {
        const std::vector<NamedExpression> names{{"x", Expression::parse("y * 2")},
                                                 {"y", Expression::parse("a + 1")},
                                                 {"min", Expression::parse("a & 3")},
                                                 {"t", Expression::parse("a < b")}};
        QCOMPARE(Expression::parse("x * y + x / x").substituted(names).text(), "y * 2 * (a + 1) + y * 2 / (y * 2)");
        QCOMPARE(Expression::parse("min(y, 'x') == min").substituted(names).text(), "min(a + 1, 'x') == (a & 3)");
        QCOMPARE(Expression::parse("t == (y)").substituted(names).text(), "(a < b) == (a + 1)");
    }

    void explanations_data()
    {
        // clang-format off
        addCases({
            {"a * size * 4 <= 1024", "a * size * 4 = 1536 > 1024"}, {"a > 0", "holds"}, {"area < size", "area = 192 >= size = 64"},
            {"size % a == 0", "size % a = 64 % 6 = 4 != 0"}, {"1 <= (a + b) <= 1", "a + b = 2 > 1"},
            {"zero or layout != 'row'", "zero = 0 and layout = \"row\""}, {"not (a > 1 and b < 1)", "a = 6 > 1 and b = -4 < 1"},
            {"a in [1, 2]", "a = 6 is not in the list"}, {"is_pow2(a)", "a = 6 is not a power of two"},
            {"a % zero == 0", "division by zero in 'a % zero == 0'"}});
        // clang-format on
    }

    void explanations()
    {
        QFETCH(QString, text);
        const auto numbers = explainFailure(testScope(), Expression::parse(text.toStdString()), variables);
        QTEST(QString(numbers.value_or("holds").c_str()), "expected");
    }

    void batchesAgreeWithSingleEvaluation()
    {
        RandomExpressions random(2, {"a", "b", "zero"});
        std::vector<std::int64_t> as{INT64_MIN, INT64_MAX, std::int64_t{1} << 40};
        std::vector<std::int64_t> bs{-1, 1, INT64_MIN};
        for (int i = 0; i < 289; ++i) {
            as.push_back(i / 17 - 8);
            bs.push_back(i % 17 - 8);
        }
        const std::array<const std::int64_t*, 2> columns{bs.data(), as.data()};
        const Scope scope = testScope();
        std::vector<std::string> texts{"a * 1e300 / 1e299 + b * 1e-300 * 1e301", "(a + 0.0) * 2.0 ** 126 / 2.0 ** 125"};
        std::generate_n(std::back_inserter(texts), 1000, [&] { return random.number(3, true); });
        for (const std::string& text : texts) {
            const Formula formula = scope.bind(Expression::parse(text));
            BatchFormula batch(formula, variables, std::array<std::size_t, 2>{1, 0});
            std::vector<std::int64_t> results(as.size());
            const std::vector<std::size_t> faulty = batch.evaluate(columns, results);
            for (std::size_t row = 0; row < as.size(); ++row) {
                const std::array<Value, 3> values{as[row], bs[row], variables[2]};
                const auto expected = formula.holds(values) ? toInteger(formula.evaluate(values)) : std::nullopt;
                const auto actual =
                    std::ranges::binary_search(faulty, row) ? std::nullopt : std::optional(results[row]);
                QVERIFY2(actual == expected, text.c_str());
            }
            if (!faulty.empty())
                QVERIFY(!errorOf([&] { batch.throwErrorOf(columns, faulty[0]); }).isEmpty());
        }
    }
};

QTEST_GUILESS_MAIN(LanguageTest)
#include "tst_language.moc"
