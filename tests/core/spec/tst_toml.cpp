#include "core/spec/toml_spec.h"
#include "tests/support/fixtures.h"

#include <fmt/format.h>

using namespace ks;
using namespace ks::test;

namespace {

/// Four lines, so that what a test appends starts on line 5.
const std::string smallSpec = "[kernel]\nname = 'k'\n[dims.tm]\nvalues = [16, 32]\n";

std::string valuesText(const std::string& dimension)
{
    const KernelSpec spec = parseTomlSpec("[kernel]\nname = 'k'\n[dims.a]\n" + dimension);
    std::vector<std::string> texts;
    std::ranges::transform(spec.dimensions.front().values, std::back_inserter(texts), toText);
    return fmt::to_string(fmt::join(texts, " "));
}

std::int64_t blockThreads(const KernelSpec& spec)
{
    std::vector<Value> firstValues;
    firstValues.reserve(spec.dimensions.size());
    for (const Dimension& dimension : spec.dimensions)
        firstValues.push_back(dimension.values.front());
    return std::get<std::int64_t>(spec.scope.bind(Expression::parse("block_threads")).evaluate(firstValues));
}

} // namespace

class TomlSpecTest : public QObject {
    Q_OBJECT

private slots:
    void dimensionsAreSortedBytewiseWithTheirRoles()
    {
        const KernelSpec spec = parseTomlSpec(smallSpec + "[dims.block_x]\nvalues = [64]\n[dims.Z]\nrole = 'launch'\n"
                                                          "macro = false\nvalues = [true]");
        QCOMPARE(spec.dimensions.size(), 3U);
        QCOMPARE(spec.dimensions[0].name, "Z");
        QVERIFY(spec.dimensions[0].role == Role::Launch && !spec.dimensions[0].macro);
        QVERIFY(spec.dimensions[1].role == Role::Launch);
        QVERIFY(spec.dimensions[2].role == Role::Spec);
    }

    void rangesIncludeBothEnds()
    {
        QCOMPARE(valuesText("range = { from = 16, to = 128, factor = 2 }"), "16 32 64 128");
        QCOMPARE(valuesText("range = { from = -2, to = 5, step = 3 }"), "-2 1 4");
        QCOMPARE(valuesText("range = { from = 3, to = 1, step = -1 }"), "3 2 1");
        QCOMPARE(valuesText("range = { from = 4611686018427387904, to = 9223372036854775807, factor = 2 }"),
                 "4611686018427387904");
        QCOMPARE(valuesText("values = [2, 'é', 1.0, 1e-7, false]"), "2 é 1.0 1e-07 false");
    }

    void bomAndCrlfChangeNothing()
    {
        const QString windows =
            QString::fromStdString(smallSpec + "[constraints]\nexprs = ['''tm >\n 16''']").replace("\n", "\r\n");
        const KernelSpec spec = parseTomlSpec("\xef\xbb\xbf" + windows.toStdString());
        QCOMPARE(spec.dimensions.front().values.size(), 2U);
        QCOMPARE(spec.constraints.front().expression.text(), "tm >\n 16");
    }

    void theBlockComesFromBenchThenDimensionsThenTiling()
    {
        const std::string tiling = "[tiling]\naxes = [{ name = 'M', extent = 64, block = 'tm / 4' }]\n";
        QCOMPARE(blockThreads(parseTomlSpec(smallSpec)), 1);
        QCOMPARE(blockThreads(parseTomlSpec(smallSpec + tiling)), 32 * 4);
        QCOMPARE(blockThreads(parseTomlSpec(smallSpec + tiling + "[dims.block_y]\nvalues = [3]")), 3);
        QCOMPARE(blockThreads(parseTomlSpec(smallSpec + "[dims.block_y]\nvalues = [3]\n[bench]\nblock_x = 'tm + 1'")),
                 51);
    }

    void constantsKeepTheirTypeWhenOverridden()
    {
        const std::string text = smallSpec + "[constants]\nM = 4\nscale = 0.5\n[bench]\nelements = 8";
        const std::vector<NamedValue> overrides{{"M", 1e3}, {"scale", std::int64_t{2}}, {"elements", std::int64_t{9}}};
        const std::vector<NamedValue> expected{
            {"M", std::int64_t{1000}}, {"scale", 2.0}, {"elements", std::int64_t{9}}};
        QVERIFY(parseTomlSpec(text, "k.toml", overrides).constants == expected);

        const auto setting = [&text](const NamedValue& it) {
            return errorOf([&] { parseTomlSpec(text, "k.toml", {&it, 1}); });
        };
        VERIFY_CONTAINS(setting({"M", 1.5}), "takes a whole number");
        VERIFY_CONTAINS(setting({"m", 1.0}), "did you mean 'M'");
        VERIFY_CONTAINS(setting({"tm", 1.0}), "is a dimension");
    }

    void pathsStartFromTheFile()
    {
        const KernelSpec spec = parseTomlSpec(
            "[kernel]\nname = 'k'\nsource = ['a b.cu', '/c.cl']\n[dims.a]\nvalues = [1]", "/my kernels/kernel.toml");
        QVERIFY(spec.sources == (std::vector<std::filesystem::path>{"/my kernels/a b.cu", "/c.cl"}));
    }

    void mistakesNameTheirLineAndCause_data()
    {
        QTest::addColumn<QString>("added");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* added, const char* message) { QTest::newRow(message) << added << message; };
        row("[dims.a]\nvaleus = [1]", ":6: unknown key 'valeus'; did you mean 'values'?");
        row("[constrains]", ":5: unknown key 'constrains'; did you mean 'constraints'?");
        row("[dims.a]\nvalues = []", ":6: the dimension 'a' has no values");
        row("[dims.a]\nvalues = [1, '1']", ":6: the dimension 'a' has the value 1 twice");
        row("[dims.a]\nvalues = [\"a\\tb\"]", ":6: the dimension 'a' has a value with a control character");
        row("[dims.a]\nvalues = [nan]", ":6: 'values' takes a finite number");
        row("[dims.a]\nvalues = 3", ":6: 'values' takes a list, not an integer");
        row("[dims.'a b']\nvalues = [1]", ":6: the dimension 'a b' needs a name of letters");
        row("[dims.a]\nrange = { from = 1, to = 9, step = 0 }", ":6: steps of 0 never lead");
        row("[dims.a]\nrange = { from = 0, to = 9, factor = 2 }", ":6: a range with a factor needs");
        row("[dims.a]\nrange = { from = 0, to = 9223372036854775807 }", "the limit is 1,000,000");
        row("[constraints]\nexprs = [\n'tm > 1',\n'TM > 1']", ":8: unknown name 'TM'; did you mean 'tm'?");
        row("[derived]\na = 'b'\nb = 'a'", "a -> b");
        row("[derived]\ntm = '1'", ":6: 'tm' is declared twice");
        row("[[bench.args]]\nkind = 'in_f33'", ":6: unknown argument kind 'in_f33'; did you mean 'in_f32'?");
        row("[[bench.args]]\nkind = 'in_f32'", ":5: an argument of kind 'in_f32' needs 'len'");
        row("[[bench.args]]\nkind = 'len_of'\nof = 1", ":7: there is no argument 1");
        row("[[sizes]]\nM = 1", ":6: unknown constant 'M'");
        row("[reference]\ngrid_x = 1", ":5: 'reference' has no 'entry'");
        row("[dims.a\n", ":5: ");
    }

    void mistakesNameTheirLineAndCause()
    {
        QFETCH(QString, added);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorOf([&] { parseTomlSpec(smallSpec + added.toStdString()); }), message);
    }

    void limitsAreRefused()
    {
        std::string manyDimensions = smallSpec;
        for (std::size_t i = 0; i < maxDimensions; ++i)
            manyDimensions += fmt::format("[dims.d{}]\nrange = {{ from = 1, to = 1000000 }}\n", i);
        VERIFY_CONTAINS(errorOf([&] { parseTomlSpec(manyDimensions); }), "257 dimensions; the limit is 256");
        manyDimensions.resize(manyDimensions.find("[dims.d20]"));
        VERIFY_CONTAINS(errorOf([&] { parseTomlSpec(manyDimensions); }), "limit of 16,000,000 values");
        const std::string endlessKey = "[" + QString("a.").repeated(500'000).toStdString() + "a]";
        VERIFY_CONTAINS(errorOf([&] { parseTomlSpec(endlessKey); }), "a dotted key has more than");
    }
};

QTEST_APPLESS_MAIN(TomlSpecTest)
#include "tst_toml.moc"
