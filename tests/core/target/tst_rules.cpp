#include "core/base/installation.h"
#include "core/space/row_source.h"
#include "core/spec/toml_spec.h"
#include "core/target/target_rules.h"
#include "tests/support/fixtures.h"

#include <fmt/core.h>

using namespace ks;

namespace {

KernelSpec specWith(const std::string& rest)
{
    return parseTomlSpec("dims.only.values = [0]\n[kernel]\nname = 'k'\n" + rest);
}

QString brokenAmong(const std::vector<RuleVerdict>& verdicts)
{
    QStringList broken;
    for (const RuleVerdict& verdict : verdicts) {
        if (verdict.failure)
            broken << verdict.rule.c_str();
    }
    return broken.join(' ');
}

/// The rules that the spec's first config breaks.
QString broken(const std::string& target, const std::string& rest)
{
    KernelSpec spec = specWith(rest);
    const std::vector<Constraint> rules = applyTarget(spec, *loadTarget(target));
    return brokenAmong(judgeRules(spec, rules, {0}));
}

QString brokenOnRngd(std::string_view rule, std::string_view inputs)
{
    return broken("rngd", fmt::format("[[rules]]\nrule = '{}'\n{}", rule, inputs));
}

} // namespace

class RulesTest : public QObject {
    Q_OBJECT

    test::ScratchHome m_home;

private slots:
    void everyTargetLoads()
    {
        for (const std::string& name : targetNames())
            QVERIFY2(!loadTarget(name)->rules.empty() && loadTarget(name)->title != name, name.c_str());
        QCOMPARE(loadTarget("h100")->figure("sm_count"), 132);
        QCOMPARE(loadTarget("rtx3090")->capability(), 86);
        VERIFY_CONTAINS(test::errorOf([] { loadTarget("h10"); }), "did you mean 'h100'");
    }

    void launchLimits_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("spec");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* target, const char* spec, const char* expected) {
            QTest::addRow("%s: %s", target, QByteArray(spec).simplified().constData()) << target << spec << expected;
        };
        row("t4", "[bench]\nblock_x = 1024", "");
        row("t4", "[bench]\nblock_x = 1025", "block_threads block_x");
        row("t4", "[bench]\nblock_x = 0", "block_x");
        row("t4", "[bench]\nblock_x = 33\nblock_y = 32", "block_threads");
        row("t4", "[bench]\nblock_z = 64", "");
        row("t4", "[bench]\nblock_z = 65", "block_z");
        row("a100", "[bench]\ngrid_x = 2147483647\ngrid_y = 65535\ngrid_z = 65535", "");
        row("a100", "[bench]\ngrid_x = 2147483648\ngrid_y = 65536\ngrid_z = 70001", "grid_x grid_y grid_z");
        row("portable", "[bench]\ngrid_x = 65535", "");
        row("portable", "[bench]\ngrid_x = 65536", "grid_x");
        row("portable", "[tiling]\naxes = [{name = 'N', extent = 151936}]", "");
        row("portable", "[tiling]\ngrid_limit = 200000\naxes = [{name = 'N', extent = 151936}]", "grid_x");
        row("a100", "[bench]\nshared_bytes = '163 * 1024'", "");
        row("a100", "[bench]\nshared_bytes = '163 * 1024 + 1'", "shared_memory");
        row("t4", "[model]\nsmem_bytes = 65537", "shared_memory");
        row("t4", "[[bench.then]]\nentry = 'f'\nblock_z = 65", "block_z (launch 2)");
        row("h100", "[bench]\ngrid_x = 16\ncluster_x = 8", "");
        row("h100", "[bench]\ngrid_x = 16\ncluster_x = 16", "cluster_cubes");
        row("h100", "[bench]\ngrid_x = 15\ncluster_x = 2", "whole_clusters");
        row("h100", "[tiling]\naxes = [{name = 'N', extent = 75968}]\n[bench]\ncluster_x = 2", "");
        row("h100", "[tiling]\naxes = [{name = 'N', extent = 75968}]\n[bench]\ncluster_x = 3", "whole_clusters");
        row("a100", "[bench]\ngrid_x = 16\ncluster_x = 2", "cluster_support");
        row("a100", "needs_cc = '8.0'", "");
        row("b200", "needs_cc = '8.0'", "");
        row("t4", "needs_cc = '8.0'", "needs_cc");
        row("h100", "needs_cc = '9.0a'", "");
        row("b200", "needs_cc = '9.0a'", "needs_cc_exactly");
        row("b200", "needs_cc = '10.0f'", "");
        row("rtx5090", "needs_cc = '10.0f'", "needs_cc_family");
        row("h100", "[constants]\nmax_block_x = 1\nblock_threads = 5000\n[bench]\nblock_x = 64", "");
    }

    void launchLimits()
    {
        QFETCH(QString, target);
        QFETCH(QString, spec);
        QTEST(broken(target.toStdString(), spec.toStdString()), "expected");
    }

    void aBrokenRuleTellsItsNumbers()
    {
        const KernelSpec spec = specWith("[constants]\nkib = 192\n[bench]\nshared_bytes = 'kib * 1024'");
        const auto verdicts = judgeRules(spec, targetConstraints(spec, *loadTarget("a100")), {0});
        QCOMPARE(verdicts.size(), 1U);
        QCOMPARE(verdicts[0].failure->c_str(), "kib * 1024 = 196608 > 166912");
    }

    void longPartsOfARuleGoByName()
    {
        KernelSpec spec = specWith("[constants]\nout_bytes = 1\n[[rules]]\nrule = 'one_flit'\nlabel = 'out'\n"
                                   "bits = 4\nelements = 'only + 66'");
        const std::vector<Constraint> rules = applyTarget(spec, *loadTarget("rngd"));
        QCOMPARE(judgeRules(spec, rules, {0}).at(0).failure->c_str(), "out_bytes_2 = 33.0 != 32");
    }

    void rulesCostNoScan()
    {
        std::string text = "kernel.name = 'k'\n";
        for (const char* name : {"block_x", "a", "b", "c", "d"})
            text += fmt::format("dims.{}.range = {{from = 1, to = 10000, step = 1}}\n", name);
        const auto spec = std::make_shared<KernelSpec>(parseTomlSpec(text));
        const std::vector<Constraint> rules = applyTarget(*spec, *loadTarget("h100"));
        QCOMPARE(indexRows(spec, rules)->count(), Count(10'000'000'000'000'000) * 1024);
    }

    void someRulesWaitForTheCompile()
    {
        const KernelSpec spec =
            specWith("[constants]\nregisters = 1\n[bench]\nblock_x = 1024\nshared_bytes = '160 * 1024'");
        const auto after = [&spec](const KernelResources& resources) {
            return brokenAmong(CompiledRules(spec, *loadTarget("a100"), 0).judge({0}, resources));
        };
        QCOMPARE(after({64, 3072}), "");
        QCOMPARE(after({65, 3073}), "block_registers compiled_shared_memory");
        QCOMPARE(after({256}), "thread_registers block_registers");
    }

    void rngdSizes()
    {
        for (const int size : {-1, 0, 1, 2, 3, 32, 63, 64, 65, 127, 128, 129, 192, 255, 256, 257, 512}) {
            const std::string input = fmt::format("size = {}", size);
            QCOMPARE(brokenOnRngd("cluster_size", input).isEmpty(), size == 1 || size == 2);
            QCOMPARE(brokenOnRngd("slice_size", input).isEmpty(), size == 64 || size == 128 || size == 256);
        }
    }

    void rngdPacketsMatchBruteForce()
    {
        const std::map<std::string, int> bitsOf{{"i4", 4},   {"f4e2m1", 4}, {"i5", 4},     {"i8", 8},
                                                {"u8", 8},   {"f8e4m3", 8}, {"f8e5m2", 8}, {"i9", 8},
                                                {"i16", 16}, {"bf16", 16},  {"i32", 32},   {"f32", 32}};
        const std::map<std::string, bool (*)(int)> bytesFit{
            {"whole_bytes", [](int) { return true; }},
            {"aligned_packet", [](int bytes) { return bytes % 8 == 0; }},
            {"trimmed_packet", [](int bytes) { return bytes == 8 || bytes == 16 || bytes == 24 || bytes == 32; }},
            {"one_flit", [](int bytes) { return bytes == 32; }},
            {"one_or_two_flits", [](int bytes) { return bytes == 32 || bytes == 64; }}};
        std::string scalars;
        for (const auto& [scalar, bits] : bitsOf)
            scalars += fmt::format("'{}', ", scalar);

        for (const auto& [rule, fits] : bytesFit) {
            const auto spec = std::make_shared<const KernelSpec>(parseTomlSpec(
                fmt::format("kernel.name = 'k'\ndims.n.range = {{from = 0, to = 200, step = 1}}\ndims.t.values = [{}]\n"
                            "[[rules]]\nrule = '{}'\nscalar = 't'\nelements = 'n'",
                            scalars, rule)));
            const std::vector<Constraint> rules = targetConstraints(*spec, *loadTarget("rngd"));
            const Rows rows = indexRows(spec, rules);
            const Column marks = targetColumns(spec, rules).front();
            indexRows(spec, {})->visit(0, [&](const Config& config) {
                const int bits = config[0] * bitsOf.at(toText(valuesOf(*spec, config)[1]));
                const bool expected = bits % 8 == 0 && fits(bits / 8);
                return QTest::qVerify(rows->rowOf(config).has_value() == expected &&
                                          marks.value(config) == Value(expected),
                                      rule.c_str(), configText(*spec, config).c_str(), __FILE__, __LINE__);
            });
        }
    }

    void rngdReportsEachBrokenCheck()
    {
        QCOMPARE(brokenOnRngd("one_flit", "scalar = '\"i4\"'\nelements = 65"), "one_flit whole_bytes");
        QCOMPARE(brokenOnRngd("one_flit", "bits = 4\nelements = 64"), "");
        QCOMPARE(brokenOnRngd("trimmed_packet", "label = 'out'\nscalar = '\"u8\"'\nelements = 33"),
                 "trimmed_packet (out) aligned_packet (out)");

        const std::map<std::string, std::vector<std::string>> preserved{{"dm_transfer", {"chip", "cluster", "slice"}},
                                                                        {"dm_reshape", {"chip", "cluster", "slice"}},
                                                                        {"hbm_reshape", {"chip", "element"}}};
        for (const auto& [rule, axes] : preserved) {
            for (unsigned changed = 0; changed < 1U << axes.size(); ++changed) {
                std::string inputs;
                QStringList expected;
                for (std::size_t axis = 0; axis < axes.size(); ++axis) {
                    const bool differs = changed >> axis & 1;
                    inputs += fmt::format("{0} = 2\n{0}_after = {1}\n", axes[axis], differs ? 1 + changed % 2 * 2 : 2);
                    if (differs)
                        expected << (axes[axis] + "_preserved").c_str();
                }
                QCOMPARE(brokenOnRngd(rule, inputs), expected.join(' '));
            }
        }
    }

    void rngdCapacities()
    {
        for (const auto& [rule, bytes] : std::map<std::string, int>{
                 {"dm_capacity", 524288}, {"trf_capacity", 65536}, {"vrf_capacity", 8192}, {"dma_packet", 4096}}) {
            QCOMPARE(brokenOnRngd(rule, fmt::format("scalar = '\"i4\"'\nelements = {}", 2 * bytes)), "");
            QCOMPARE(brokenOnRngd(rule, fmt::format("scalar = '\"i4\"'\nelements = {}", 2 * bytes + 1)), rule.c_str());
        }
    }

    void theRngdExampleIsNarrowedByItsTargetAlone()
    {
        const auto file = resourceFolder() / "examples/rngd/kernel.toml";
        const auto spec = std::make_shared<const KernelSpec>(parseTomlSpec(readFile(file, maxSpecBytes), file));
        const Count all = indexRows(spec, {})->count();
        const Count fitting = indexRows(spec, targetConstraints(*spec, *loadTarget("rngd")))->count();
        QVERIFY(fitting > 0 && fitting < all);
        QVERIFY(targetConstraints(*spec, *loadTarget("h100")).empty());
    }

    void mistakesInRuleUsesNameTheirLine()
    {
        const auto error = [](const char* rule, const char* inputs) {
            return test::errorOf([&] { brokenOnRngd(rule, inputs); });
        };
        QCOMPARE(error("one_flt", ""), "kernel.toml:4: unknown rule 'one_flt'; did you mean 'one_flit'?");
        QCOMPARE(error("one_flit", "scalar = '\"i4\"'"),
                 "kernel.toml:4: the rule 'one_flit' needs 'elements': the number of elements");
        QCOMPARE(error("slice_size", "sise = 1"), "kernel.toml:6: the rule 'slice_size' takes size, not 'sise'");
        QCOMPARE(error("one_flit", "scalar = '\"bf15\"'\nelements = 1"),
                 "kernel.toml:6: unknown scalar 'bf15'; did you mean 'bf16'?");
    }

    void usersBuildOnOurTargets()
    {
        std::filesystem::create_directories(userTargetFolder());
        writeFile(userTargetFolder() / "a10g.toml",
                  "\xEF\xBB\xBF"
                  "base = 'a10g'\r\n[constants]\r\nmax_block_threads = 256\r\n"
                  "[rules.whole_warps]\r\nrequire = 'block_threads % warp_size == 0'\r\n");
        QCOMPARE(broken("a10g", "[bench]\nblock_x = 300"), "block_threads whole_warps");
        QCOMPARE(loadTarget("a10g")->figure("sm_count"), 80);

        m_home.write("café au lait/base.toml", "inputs.n = ''\nrules.odd.require = 'n % 2 == 1'");
        const auto own = m_home.write("café au lait/own.toml", "base = 'base.toml'");
        QCOMPARE(broken(own, "[[rules]]\nrule = 'odd'\nn = 4\n[[rules]]\nrule = 'slice_size'\nsize = 1"), "odd");
    }

    void mistakesInTargetsNameTheirLine()
    {
        const auto error = [this](const char* text) {
            return test::errorOf([&] { loadTarget(m_home.write("t.toml", text)); });
        };
        VERIFY_CONTAINS(error("\nrules.r.require = 'blok_x > 1'"),
                        "t.toml:2: unknown name 'blok_x'; did you mean 'block_x'?");
        VERIFY_CONTAINS(error("rules.r.also = ['s']"), "t.toml:1: unknown rule 's'");
        VERIFY_CONTAINS(error("rules.r.help = ''"), "needs 'require' or 'also'");
        VERIFY_CONTAINS(error("derived.a = 'a + 1'"), "unknown name 'a'");
        VERIFY_CONTAINS(error("derived.grid_x = 'grid_x + 1'"), "a fact of the launch");
        VERIFY_CONTAINS(error("constants.a = 1\nderived.a = 'a + 1'"), "declared twice");
        VERIFY_CONTAINS(error("base = 't.toml'"), "cycle");
        VERIFY_CONTAINS(error("format = 2\nnovelty = 1"), "newer");
        VERIFY_CONTAINS(error("[constant]"), "did you mean 'constants'");
    }
};

QTEST_GUILESS_MAIN(RulesTest)
#include "tst_rules.moc"
