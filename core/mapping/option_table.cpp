#include "core/mapping/option_table.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

using Number = std::optional<std::uint64_t>;

/// Follows members from the options down to one of them.
template <auto... Members>
Option::Place at(MappingOptions& options)
{
    return &(options.*....*Members);
}

struct ToText {
    std::string operator()(const TileSizes* tiling) const { return sizesText(tiling->sizes); }
    std::string operator()(const LaunchSizes* sizes) const { return sizesText(sizes->values()); }
    std::string operator()(const Number* number) const { return *number ? std::to_string(**number) : ""; }
    std::string operator()(const bool* on) const { return *on ? "true" : "false"; }
    std::string operator()(const FusionStrategy* strategy) const { return nameOf(*strategy); }
};

struct FromText {
    std::string_view text;

    void operator()(TileSizes* tiling) const
    {
        tiling->sizes = parseSizes(text);
        tiling->isOmitted &= tiling->sizes.empty();
    }
    void operator()(LaunchSizes* sizes) const { *sizes = LaunchSizes(parseSizes(text)); }
    void operator()(Number* number) const
    {
        const auto read = Count::parse(text);
        if (!text.empty() && !(read && read->fitsUint64()))
            throw Error(fmt::format("expected a whole number, not '{}'", text));
        *number = text.empty() ? Number() : read->clamped();
    }
    void operator()(bool* on) const
    {
        if (text != "true" && text != "false")
            throw Error(fmt::format("expected true or false, not '{}'", text));
        *on = text == "true";
    }
    void operator()(FusionStrategy* strategy) const { *strategy = parseFusionStrategy(text); }
};

/// Lists go in braces, the one form that keeps trailing ones.
std::string argumentOf(const Option& option, const std::string& text)
{
    if (option.kind() == Option::Kind::Fusion)
        return "tc::FusionStrategy::" + text;
    return option.kind() == Option::Kind::Tiles || option.kind() == Option::Kind::Sizes ? "{" + text + "}" : text;
}

} // namespace

const std::vector<std::string>& layoutNames()
{
    static const std::vector<std::string> names{"flat", "split"};
    return names;
}

const std::string& nameOf(Layout layout)
{
    return layoutNames()[static_cast<std::size_t>(layout)];
}

Option::Kind Option::kind() const
{
    MappingOptions any;
    return static_cast<Kind>(placeIn(any).index());
}

std::string Option::textIn(MappingOptions options) const
{
    return std::visit(ToText(), placeIn(options));
}

std::string Option::shownIn(const MappingOptions& options) const
{
    const std::string text = textIn(options);
    return text.empty() ? "none" : text;
}

void Option::setIn(MappingOptions& options, std::string_view text) const
{
    try {
        std::visit(FromText{text == "none" ? "" : text}, placeIn(options));
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", name, error.cause()));
    }
}

const std::vector<Option>& optionTable()
{
    using M = MappingOptions;
    using S = SchedulerOptions;
    constexpr bool exportOnly = true;
    constexpr bool splitOnly = true;
    static const std::vector<Option> table{
        {"tile", "tile", "A tile's size along each axis; 0 leaves an axis whole", at<&M::tiling>},
        {"block", "mapToThreads", "Units (threads) of a cube (block): one to three values", at<&M::block>},
        {"grid", "mapToBlocks", "Cubes (blocks) of the grid: one to three values", at<&M::grid>},
        {"unroll", "unroll", "The most iterations to unroll", at<&M::unrollLimit>},
        {"use_shared_memory", "useSharedMemory", "Stage tiles in shared memory", at<&M::usesSharedMemory>},
        {"use_private_memory", "usePrivateMemory", "Keep values in registers", at<&M::usesPrivateMemory>},
        {"unroll_copy_shared", "unrollCopyShared", "Unroll copies to shared memory", at<&M::unrollsSharedCopies>},
        {"max_shared_memory", "maxSharedMemory", "Bytes of shared memory to stay within", at<&M::sharedMemoryLimit>},
        {"use_readonly_cache", "useReadOnlyCache", "Load through the read-only cache", at<&M::usesReadOnlyCache>,
         !exportOnly, splitOnly},
        {"private_depth", "privateDepth", "The loop depth at which values move to registers",
         at<&M::privatePromotionDepth>, exportOnly, splitOnly},
        {"shared_depth", "sharedDepth", "The loop depth at which values move to shared memory",
         at<&M::sharedPromotionDepth>, exportOnly, splitOnly},
        {"outer_fusion", "outerScheduleFusionStrategy", "How far loops around the tiles are fused",
         at<&M::outerSchedule, &S::fusion>, exportOnly},
        {"outer_allow_skewing", "outerScheduleAllowSkewing", "Loops around the tiles may be skewed",
         at<&M::outerSchedule, &S::allowsSkewing>, exportOnly},
        {"outer_positive_orthant", "outerSchedulePositiveOrthant", "Loops around the tiles are never reversed",
         at<&M::outerSchedule, &S::positiveOrthant>, exportOnly},
        {"intra_fusion", "intraTileScheduleFusionStrategy", "How far loops within a tile are fused",
         at<&M::intraTileSchedule, &S::fusion>, exportOnly},
        {"intra_allow_skewing", "intraTileScheduleAllowSkewing", "Loops within a tile may be skewed",
         at<&M::intraTileSchedule, &S::allowsSkewing>, exportOnly},
        {"intra_positive_orthant", "intraTileSchedulePositiveOrthant", "Loops within a tile are never reversed",
         at<&M::intraTileSchedule, &S::positiveOrthant>, exportOnly},
        {"fix_parameters", "fixParametersBeforeScheduling", "Put in the problem's sizes before scheduling",
         at<&M::fixesParameters>, exportOnly},
        {"tile_imperfectly_nested", "tileImperfectlyNested", "Tile loops that are not perfectly nested too",
         at<&M::tilesImperfectNests>, exportOnly},
        {"match_library_calls", "matchLibraryCalls", "Replace known patterns with library calls",
         at<&M::matchesLibraryCalls>, exportOnly},
    };
    return table;
}

const Option& optionNamed(std::string_view name)
{
    std::vector<std::string> names;
    for (const Option& option : optionTable()) {
        if (option.name == name)
            return option;
        names.push_back(option.name);
    }
    throw Error(unknownNameMessage("option", name, names));
}

std::vector<OptionDifference> differences(const MappingOptions& left, const MappingOptions& right)
{
    std::vector<OptionDifference> found;
    for (const Option& option : optionTable()) {
        OptionDifference difference{&option, option.shownIn(left), option.shownIn(right)};
        if (difference.left != difference.right)
            found.push_back(std::move(difference));
    }
    return found;
}

std::string builderChain(const MappingOptions& options, Layout layout)
{
    checkLayoutHolds(options, layout);
    std::string chain =
        fmt::format("tc::{}MappingOptions::makeNaiveMappingOptions()", layout == Layout::Split ? "Cuda" : "");
    for (const Option& option : optionTable()) {
        const std::string text = option.textIn(options);
        const bool isAbsent = option.kind() == Option::Kind::Integer && text.empty();
        if (option.existsIn(layout) && !isAbsent)
            chain += fmt::format("\n    .{}({})", option.builder, argumentOf(option, text));
    }
    return chain + ";\n";
}

void checkLayoutHolds(const MappingOptions& options, Layout layout)
{
    for (const auto& [option, value, naive] : differences(options, {})) {
        // A depth of 0 is what an absent one means.
        if (!option->existsIn(layout) && value != "0") {
            throw Error(fmt::format("the flat layout has no place for {} = {}; set it to {} or keep the split layout",
                                    option->name, value, naive));
        }
    }
    if (std::max(options.privatePromotionDepth, options.sharedPromotionDepth) > UINT32_MAX)
        throw Error(fmt::format("private_depth and shared_depth are at most {}", groupDigits(UINT32_MAX)));
}

} // namespace ks
