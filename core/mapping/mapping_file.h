#pragma once

#include "core/mapping/option_table.h"

#include <filesystem>

namespace ks {

enum class Encoding { Binary, Text };

struct MappingFile {
    MappingOptions options;
    Layout layout = Layout::Split;
    Encoding encoding = Encoding::Text;

    bool operator==(const MappingFile&) const = default;
};

/// The contents tell layout and encoding. `file` names them in messages.
MappingFile decodeMapping(std::string_view contents, const std::filesystem::path& file = {});
/// Throws an Error rather than drop an option that the layout lacks.
std::string encodeMapping(const MappingFile& mapping);

MappingFile readMapping(const std::filesystem::path& path);
/// A preset's name, or else a file's.
MappingFile loadMapping(const std::string& presetOrPath);

/// Writes options that have no file of their own to the user's data folder, under a name that their contents decide.
std::filesystem::path keepMapping(MappingFile mapping);

/// Text for .pbtxt, .textproto and .txtpb; binary for .pb and .binpb.
std::optional<Encoding> encodingOfName(const std::filesystem::path& path);

} // namespace ks
