#include "core/mapping/mapping_file.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/base/sha256.h"

#include <fmt/format.h>
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/text_format.h>
#include <options.pb.h>

#include <algorithm>
#include <sstream>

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

/// Reads contents as one layout's message, and keeps what speaks against that.
class Reading : pb::io::ErrorCollector {
public:
    Reading(pb::Message& message, std::string_view contents, Encoding encoding, const std::filesystem::path& file)
        : m_contents(contents), m_file(file)
    {
        pb::TextFormat::ParseInfoTree lines;
        pb::TextFormat::Parser parser;
        parser.AllowPartialMessage(true);
        parser.RecordErrorsTo(this);
        parser.WriteLocationsTo(&lines);
        m_isParsed = encoding == Encoding::Text ? parser.ParseFromString(m_contents, &message)
                                                : message.ParsePartialFromString(m_contents);
        if (m_isParsed)
            check(message, &lines, {});
        else if (m_faults.empty())
            m_faults.emplace_back("these bytes are no mapping options, or they are cut short", SourceLocation{m_file});
    }

    /// The layout that read further, or with fewer faults, is the one that the file was meant to have.
    bool isCloserThan(const Reading& other) const
    {
        if (m_isParsed != other.m_isParsed)
            return m_isParsed;
        return m_isParsed ? m_faults.size() < other.m_faults.size() : m_reached > other.m_reached;
    }

    void throwFirstFault() const
    {
        if (!m_faults.empty())
            throw Error(m_faults.front());
    }

private:
    void AddError(int line, int column, const std::string& message) override
    {
        m_reached = {line, column};
        Error fault(message, {m_file, line + 1});
        if (const std::string_view opening = "Unknown enumeration value of \""; message.starts_with(opening))
            fault = unknownStrategy(message.substr(opening.size(), message.find('"', opening.size()) - opening.size()),
                                    lineOfLastStrategy(line));
        m_faults.push_back(fault);
    }

    /// The parser blames the token after an unknown value, which is mostly on the next line.
    int lineOfLastStrategy(int blamedLine) const
    {
        int found = 0;
        std::istringstream lines(m_contents);
        std::string text;
        for (int line = 1; line <= blamedLine + 1 && std::getline(lines, text); ++line)
            found = text.find("fusion_strategy") == text.npos ? found : line;
        return found;
    }

    Error unknownStrategy(const std::string& name, int line = 0) const
    {
        return Error(unknownFusionStrategyMessage(name), {m_file, line});
    }

    void check(const pb::Message& message, const pb::TextFormat::ParseInfoTree* lines, const std::string& prefix,
               int line = 0)
    {
        const pb::Reflection& reflection = *message.GetReflection();
        const pb::Descriptor& type = *message.GetDescriptor();
        const auto fault = [&](const std::string& cause) {
            m_faults.emplace_back(cause, SourceLocation{m_file, line});
        };

        const pb::UnknownFieldSet& unknown = reflection.GetUnknownFields(message);
        for (int index = 0; index < unknown.field_count(); ++index) {
            const pb::UnknownField& field = unknown.field(index);
            const pb::FieldDescriptor* known = type.FindFieldByNumber(field.number());
            if (known && known->enum_type() && field.type() == pb::UnknownField::TYPE_VARINT)
                m_faults.push_back(unknownStrategy(std::to_string(field.varint())));
            else
                fault(fmt::format("mapping options have no field {}{} of this type", prefix, field.number()));
        }
        for (int index = 0; index < type.field_count(); ++index) {
            const pb::FieldDescriptor* field = type.field(index);
            if (field->is_required() && !reflection.HasField(message, field)) {
                fault(fmt::format("the field {}{} is missing", prefix, field->name()));
            } else if (field->message_type() && reflection.HasField(message, field)) {
                check(reflection.GetMessage(message, field), lines ? lines->GetTreeForNested(field, -1) : nullptr,
                      prefix + field->name() + ".", lines ? lines->GetLocation(field, -1).line + 1 : 0);
            }
        }
        if (const auto* sizes = dynamic_cast<const wire::Sizes*>(&message); sizes && sizes->has_z() && !sizes->has_y())
            fault(fmt::format("{0}z is given without {0}y", prefix));
    }

    std::string m_contents;
    std::string m_file;
    bool m_isParsed = false;
    std::pair<int, int> m_reached;
    std::vector<Error> m_faults;
};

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
    const Reading asFlat(flat, contents, encoding, file);
    const Reading asSplit(split, contents, encoding, file);
    if (asFlat.isCloserThan(asSplit)) {
        asFlat.throwFirstFault();
        return {fromWire(flat, flat), Layout::Flat, encoding};
    }
    asSplit.throwFirstFault();
    return {fromWire(split), Layout::Split, encoding};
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
