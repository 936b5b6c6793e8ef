#include "core/base/files.h"
#include "core/mapping/mapping_file.h"
#include "tests/support/fixtures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <random>

using namespace ks;

// Enough of the original's names for an exported chain to compile against our builders.
namespace tc {
using ks::FusionStrategy;
struct CudaMappingOptions {
    static MappingOptions makeNaiveMappingOptions() { return {}; }
};
} // namespace tc

#define VALUE_AND_TEXT(...) std::pair<MappingOptions, QString>((__VA_ARGS__), #__VA_ARGS__)

namespace {

QString errorReading(std::string_view contents)
{
    return test::errorOf([&] { decodeMapping(contents, "o.pbtxt"); });
}

std::string naiveWith(Layout layout, const char* before, const char* after)
{
    QString text = encodeMapping({.layout = layout}).c_str();
    return text.replace(text.indexOf(before), qstrlen(before), after).toStdString();
}

MappingFile randomMapping(std::mt19937_64& random)
{
    MappingFile mapping{.layout = static_cast<Layout>(random() % 2), .encoding = static_cast<Encoding>(random() % 2)};
    const auto sizes = [&random](std::size_t count, int bits) {
        SizeList list(count);
        std::ranges::generate(list, [&] { return random() >> (63 - random() % bits); });
        return sizesText(list);
    };
    for (const Option& option : optionTable()) {
        const std::array<std::string, 5> byKind{sizes(random() % 5, 64), sizes(1 + random() % 3, 64),
                                                sizes(random() % 2, 32), random() % 2 ? "true" : "false",
                                                fusionStrategyNames()[random() % 3]};
        if (option.existsIn(mapping.layout))
            option.setIn(mapping.options, byKind[static_cast<std::size_t>(option.kind())]);
    }
    return mapping;
}

} // namespace

class OptionsTest : public QObject {
    Q_OBJECT

private slots:
    void realCasesRoundTripByteForByte()
    {
        SKIP_WITHOUT_CASES();
        const std::string json = readFile(test::casesFolder() / "mapping-options.json", mebibyte);
        const QJsonArray cases = QJsonDocument::fromJson(json.c_str()).array();
        int presets = 0;
        for (const QJsonValueConstRef item : cases) {
            const QJsonObject entry = item.toObject();
            const QString name = entry["name"].toString();
            const std::string text = entry["text"].toString().toStdString();
            const std::string bytes = QByteArray::fromHex(entry["hex"].toString().toLatin1()).toStdString();
            for (const std::string& contents : {text, bytes}) {
                if (name.endsWith("z_without_y")) {
                    VERIFY_CONTAINS(errorReading(contents), "block.z is given without block.y");
                    continue;
                }
                const MappingFile read = decodeMapping(contents);
                QCOMPARE(nameOf(read.layout).c_str(), entry["layout"].toString());
                QCOMPARE(encodeMapping(read), contents);
                QCOMPARE(encodeMapping({read.options, read.layout, Encoding::Text}), text);
                QCOMPARE(encodeMapping({read.options, read.layout, Encoding::Binary}), bytes);
            }
            const std::string preset = name.section('_', 1).replace('_', '-').toStdString();
            if (std::ranges::count(mappingPresets(), preset, &MappingPreset::name) > 0) {
                QCOMPARE(loadMapping(preset).options, decodeMapping(bytes).options);
                ++presets;
            }
        }
        QCOMPARE(presets, 12);
    }

    void bytesFollowTheWireFormat()
    {
        const MappingOptions options = MappingOptions().tile(5).mapToThreads(7).mapToBlocks({9, 1}).unroll(300);
        const auto hex = [&options](Layout layout) {
            return QByteArray::fromStdString(encodeMapping({options, layout, Encoding::Binary})).toHex();
        };
        QCOMPARE(hex(Layout::Flat), "0a060802100018011206080210001801"
                                    "1800"
                                    "22020805"
                                    "2a020807"
                                    "320408091001"
                                    "38ac02"
                                    "4000480050005800"
                                    "7000");
        QCOMPARE(hex(Layout::Split), "0a1d0a060802100018011206080210001801"
                                     "1800"
                                     "22020805"
                                     "28ac02"
                                     "30003800"
                                     "12020807"
                                     "1a0408091001"
                                     "2000280030004000");
    }

    void randomOptionsRoundTripAndEqualAsTheirBytesDo()
    {
        std::mt19937_64 random(6);
        for (int round = 0; round < 300; ++round) {
            const MappingFile mapping = randomMapping(random);
            QCOMPARE(decodeMapping(encodeMapping(mapping)), mapping);

            const Option& option = optionTable()[random() % optionTable().size()];
            MappingOptions changed = mapping.options;
            option.setIn(changed, option.textIn(randomMapping(random).options));
            const bool sameBytes = encodeMapping({changed}) == encodeMapping({mapping.options});
            QCOMPARE(changed == mapping.options, sameBytes);
            QCOMPARE(differences(changed, mapping.options).size(), sameBytes ? 0U : 1U);
        }
    }

    void bracesKeepTrailingOnes()
    {
        const auto block = [](const MappingOptions& options) { return options.block.values(); };
        QCOMPARE(block(MappingOptions().mapToThreads({8, 1})), SizeList({8, 1}));
        QCOMPARE(block(MappingOptions().mapToThreads(8, 1)), SizeList({8}));
        QCOMPARE(block(MappingOptions().mapToThreads(8, 1, 2)), SizeList({8, 1, 2}));
        QCOMPARE(block(MappingOptions().mapToThreads(SizeList{8, 2, 1})), SizeList({8, 2}));
        QCOMPARE(block(MappingOptions().mapToThreads("8, 1,1")), SizeList({8}));
        QCOMPARE(MappingOptions().mapToBlocks("8").grid[2], 1U);
        QCOMPARE(MappingOptions().tile("4,0"), MappingOptions().tile(4, 0));
        QVERIFY(MappingOptions().mapToBlocks({8, 1}) != MappingOptions().mapToBlocks({8}));
        VERIFY_CONTAINS(test::errorOf([] { MappingOptions().mapToThreads({1, 1, 1, 1}); }), "one to three");
        VERIFY_CONTAINS(test::errorOf([] { MappingOptions().mapToBlocks(""); }), "one to three");
        VERIFY_CONTAINS(test::errorOf([] { MappingOptions().tile("4,,-1"); }), "whole numbers");
    }

    void strategiesGoByName()
    {
        const MappingOptions options = MappingOptions().scheduleFusionStrategy("Min");
        QVERIFY(options.outerSchedule.fusion == FusionStrategy::Min &&
                options.intraTileSchedule == options.outerSchedule);
        VERIFY_CONTAINS(test::errorOf([] { MappingOptions().scheduleFusionStrategy("min"); }),
                        "Max, Preserve3Coincident, Min");
    }

    void anOmittedTilingEqualsAnEmptyOneButStaysOmitted()
    {
        const std::string omitted = naiveWith(Layout::Flat, "tiling {\n  sizes: 32\n  sizes: 32\n  sizes: 32\n}\n", "");
        QCOMPARE(decodeMapping(omitted).options, MappingOptions().tile({}));
        QCOMPARE(encodeMapping(decodeMapping(omitted)), omitted);
    }

    void aBuilderChainBuildsItsOptions()
    {
        const auto [options, text] = VALUE_AND_TEXT(tc::CudaMappingOptions::makeNaiveMappingOptions()
                                                        .tile({0})
                                                        .mapToThreads({64, 1})
                                                        .mapToBlocks({3})
                                                        .unroll(2)
                                                        .useSharedMemory(true)
                                                        .usePrivateMemory(false)
                                                        .unrollCopyShared(true)
                                                        .maxSharedMemory(4096)
                                                        .useReadOnlyCache(true)
                                                        .privateDepth(0)
                                                        .sharedDepth(3)
                                                        .outerScheduleFusionStrategy(tc::FusionStrategy::Max)
                                                        .outerScheduleAllowSkewing(true)
                                                        .outerSchedulePositiveOrthant(false)
                                                        .intraTileScheduleFusionStrategy(tc::FusionStrategy::Min)
                                                        .intraTileScheduleAllowSkewing(false)
                                                        .intraTileSchedulePositiveOrthant(true)
                                                        .fixParametersBeforeScheduling(true)
                                                        .tileImperfectlyNested(false)
                                                        .matchLibraryCalls(true));
        QCOMPARE(QString(builderChain(options, Layout::Split).c_str()).remove('\n').remove(' '),
                 QString(text).remove(' ') + ';');
        QVERIFY(!QString(builderChain({}, Layout::Flat).c_str()).contains("Cache"));
    }

    void theFlatLayoutDropsNothing()
    {
        const auto error = [](const MappingOptions& options) {
            return test::errorOf([&] { encodeMapping({options, Layout::Flat}); });
        };
        VERIFY_CONTAINS(error(MappingOptions().useReadOnlyCache(true)), "no place for use_readonly_cache = true");
        VERIFY_CONTAINS(error(MappingOptions().sharedDepth(2)), "shared_depth = 2");
        QCOMPARE(error(MappingOptions().sharedDepth(0)), "");
    }

    void textMayHaveABomCrlfAndComments()
    {
        const std::string saved =
            QString(encodeMapping({.layout = Layout::Flat}).c_str()).replace("\n", "\r\n").toStdString();
        QCOMPARE(decodeMapping("\xEF\xBB\xBF# généré, not generic_mapping_options\r\n" + saved),
                 MappingFile{.layout = Layout::Flat});
    }

    void badTextNamesItsLine()
    {
        VERIFY_CONTAINS(errorReading(naiveWith(Layout::Flat, "Preserve3Coincident", "Most")),
                        "o.pbtxt:2: unknown fusion strategy 'Most'");
        VERIFY_CONTAINS(errorReading(naiveWith(Layout::Split, "Preserve3Coincident", "Most")),
                        "o.pbtxt:3: unknown fusion strategy 'Most'");
        QCOMPARE(errorReading(naiveWith(Layout::Flat, "y: 8", "z: 8")), "o.pbtxt:17: block.z is given without block.y");
        VERIFY_CONTAINS(errorReading(naiveWith(Layout::Flat, "unroll:", "unrol:")), "o.pbtxt:25: ");
        VERIFY_CONTAINS(errorReading(naiveWith(Layout::Split, "use_readonly_cache: false", "")),
                        "use_readonly_cache is missing");
        VERIFY_CONTAINS(errorReading(""), "is missing");
        VERIFY_CONTAINS(errorReading(std::string("\xFF\xFEo\0", 4)), "UTF-16");
    }

    void badBytesAreRefused()
    {
        for (const Layout layout : {Layout::Flat, Layout::Split}) {
            const std::string bytes = encodeMapping({{}, layout, Encoding::Binary});
            for (std::size_t length = 0; length < bytes.size(); ++length)
                QVERIFY(!errorReading(bytes.substr(0, length)).isEmpty());
            VERIFY_CONTAINS(errorReading(bytes + "\xF8\x01\x01"), "no field 31");
            std::string strange = bytes;
            strange[strange.find("\x08\x02") + 1] = 7;
            VERIFY_CONTAINS(errorReading(strange), "unknown fusion strategy '7'");
        }
    }
};

QTEST_GUILESS_MAIN(OptionsTest)
#include "tst_options.moc"
