#include "core/mapping/mapping_file.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/base/sha256.h"
#include "core/mapping/message_reader.h"

#include <fmt/format.h>
#include <google/protobuf/text_format.h>
#include <options.pb.h>

#include <algorithm>

namespace ks {
namespace {

namespace pb = google::protobuf;

constexpr std::uintmax_t maxMappingBytes = mebibyte;

template <typename Number>
std::optional<std::uint64_t> ifPresent(bool isPresent, Number number)
{
    return isPresent ? std::optional<std::uint64_t>(number) : std::nullopt;
}

SchedulerOptions fromWire(const wire::Scheduler& scheduler)
{
    return {parseFusionStrategy(wire::Fusion_Name(scheduler.fusion_strategy())), scheduler.allow_skewing(),
            scheduler.positive_orthant()};
}

void toWire(const SchedulerOptions& options, wire::Scheduler& scheduler)
{
    scheduler.set_fusion_strategy(static_cast<wire::Fusion>(wire::Max + static_cast<int>(options.fusion)));
    scheduler.set_allow_skewing(options.allowsSkewing);
    scheduler.set_positive_orthant(options.positiveOrthant);
}

LaunchSizes fromWire(const wire::Sizes& sizes)
{
    SizeList values{sizes.x(), sizes.y(), sizes.z()};
    values.resize(1 + sizes.has_y() + sizes.has_z());
    return LaunchSizes(values);
}

void toWire(const LaunchSizes& values, wire::Sizes& sizes)
{
    sizes.set_x(values[0]);
    if (values.values().size() > 1)
        sizes.set_y(values[1]);
    if (values.values().size() > 2)
        sizes.set_z(values[2]);
}

/// In the flat layout `root` and `generic` are one message.
MappingOptions fromWire(const auto& root, const auto& generic)
{
    return {.tiling = {{generic.tiling().sizes().begin(), generic.tiling().sizes().end()}, !generic.has_tiling()},
            .block = fromWire(root.block()),
            .grid = fromWire(root.grid()),
            .unrollLimit = ifPresent(generic.has_unroll(), generic.unroll()),
            .usesSharedMemory = root.use_shared_memory(),
            .usesPrivateMemory = root.use_private_memory(),
            .unrollsSharedCopies = root.unroll_copy_shared(),
            .sharedMemoryLimit = ifPresent(root.has_max_shared_memory(), root.max_shared_memory()),
            .outerSchedule = fromWire(generic.outer_schedule_options()),
            .intraTileSchedule = fromWire(generic.intra_tile_schedule_options()),
            .fixesParameters = generic.fix_parameters_before_scheduling(),
            .tilesImperfectNests = generic.tile_imperfectly_nested(),
            .matchesLibraryCalls = generic.match_library_calls()};
}

void toWire(const MappingOptions& options, auto& root, auto& generic)
{
    if (const auto& [sizes, isOmitted] = options.tiling; !isOmitted || !sizes.empty())
        generic.mutable_tiling()->mutable_sizes()->Add(sizes.begin(), sizes.end());
    toWire(options.block, *root.mutable_block());
    toWire(options.grid, *root.mutable_grid());
    if (options.unrollLimit)
        generic.set_unroll(*options.unrollLimit);
    root.set_use_shared_memory(options.usesSharedMemory);
    root.set_use_private_memory(options.usesPrivateMemory);
    root.set_unroll_copy_shared(options.unrollsSharedCopies);
    if (options.sharedMemoryLimit)
        root.set_max_shared_memory(*options.sharedMemoryLimit);
    toWire(options.outerSchedule, *generic.mutable_outer_schedule_options());
    toWire(options.intraTileSchedule, *generic.mutable_intra_tile_schedule_options());
    generic.set_fix_parameters_before_scheduling(options.fixesParameters);
    generic.set_tile_imperfectly_nested(options.tilesImperfectNests);
    generic.set_match_library_calls(options.matchesLibraryCalls);
}

MappingOptions fromWire(const wire::Split& split)
{
    MappingOptions options = fromWire(split, split.generic_mapping_options());
    options.usesReadOnlyCache = split.use_readonly_cache();
    options.privatePromotionDepth = ifPresent(split.has_private_depth(), split.private_depth());
    options.sharedPromotionDepth = ifPresent(split.has_shared_depth(), split.shared_depth());
    return options;
}

void toWire(const MappingOptions& options, wire::Split& split)
{
    toWire(options, split, *split.mutable_generic_mapping_options());
    split.set_use_readonly_cache(options.usesReadOnlyCache);
    if (options.privatePromotionDepth)
        split.set_private_depth(*options.privatePromotionDepth);
    if (options.sharedPromotionDepth)
        split.set_shared_depth(*options.sharedPromotionDepth);
}

std::string serialize(const pb::Message& message, Encoding encoding)
{
    if (encoding == Encoding::Binary)
        return message.SerializeAsString();
    std::string text;
    pb::TextFormat::PrintToString(message, &text);
    return text;
}

} // namespace

MappingFile decodeMapping(std::string_view contents, const std::filesystem::path& file)
{
    // Binary options always hold the tag 0x08, and text holds no byte below a tab.
    const bool isBinary = std::ranges::any_of(contents, [](unsigned char byte) { return byte < '\t'; });
    const Encoding encoding = isBinary ? Encoding::Binary : Encoding::Text;
    if (contents.starts_with("\xFF\xFE") || contents.starts_with("\xFE\xFF"))
        throw Error("this file is UTF-16; save it as UTF-8", {file});
    if (constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF"; contents.starts_with(byteOrderMark))
        contents.remove_prefix(byteOrderMark.size());

    wire::Flat flat;
    wire::Split split;
    const MessageReading asFlat = readMessage(flat, std::string(contents), encoding, file);
    const MessageReading asSplit = readMessage(split, std::string(contents), encoding, file);
    const bool isFlat = asFlat.isCloserThan(asSplit);
    if (const std::vector<Error>& faults = (isFlat ? asFlat : asSplit).faults; !faults.empty())
        throw Error(faults.front());
    return {isFlat ? fromWire(flat, flat) : fromWire(split), isFlat ? Layout::Flat : Layout::Split, encoding};
}

std::string encodeMapping(const MappingFile& mapping)
{
    checkLayoutHolds(mapping.options, mapping.layout);
    if (mapping.layout == Layout::Flat) {
        wire::Flat flat;
        toWire(mapping.options, flat, flat);
        return serialize(flat, mapping.encoding);
    }
    wire::Split split;
    toWire(mapping.options, split);
    return serialize(split, mapping.encoding);
}

MappingFile readMapping(const std::filesystem::path& path)
{
    return decodeMapping(readFile(path, maxMappingBytes), path);
}

MappingFile loadMapping(const std::string& presetOrPath)
{
    const auto preset = std::ranges::find(mappingPresets(), presetOrPath, &MappingPreset::name);
    return preset == mappingPresets().end() ? readMapping(presetOrPath) : MappingFile{preset->options};
}

std::filesystem::path keepMapping(MappingFile mapping)
{
    mapping.encoding = Encoding::Text;
    const std::string text = encodeMapping(mapping);
    std::filesystem::path path =
        userDataFolder() / "mapping-options" / fmt::format("options-{:.12}.pbtxt", sha256Hex(text));
    std::error_code toldByWriting;
    std::filesystem::create_directories(path.parent_path(), toldByWriting);
    writeFile(path, text);
    return path;
}

std::optional<Encoding> encodingOfName(const std::filesystem::path& path)
{
    const std::filesystem::path suffix = path.extension();
    if (suffix == ".pbtxt" || suffix == ".textproto" || suffix == ".txtpb")
        return Encoding::Text;
    if (suffix == ".pb" || suffix == ".binpb")
        return Encoding::Binary;
    return std::nullopt;
}

} // namespace ks
