#pragma once

#include "core/measure/job.h"

#include <span>

namespace ks {

struct NamedText {
    std::string name;
    std::string text;
};

/// The text with the macros out of its sight. NVRTC has no push_macro, so their values are written out again.
std::string hiddenFromMacros(std::span<const Macro> macros, std::string_view text);

/// The source, then its headers, for a compiler that takes them from memory. The unit's macros are seen in its own
/// files and hidden from the toolkit's, and every line keeps its file and number.
std::vector<NamedText> separateSources(const CompileUnit& unit);

/// The #include lines of the toolkit's headers that the compiler meets before any other code or directive.
std::string leadingToolkitIncludes(const CompileUnit& unit);

/// The source as one text with the headers written in place, for a compiler that has no toolkit.
std::string joinedSource(const CompileUnit& unit);

/// The first error in a compiler's log, with what the unit can add: the macros on its line, or the folders searched.
std::string firstError(std::string_view log, const CompileUnit& unit);

/// Cuts a log that is too long to store, and says so.
std::string cappedLog(std::string log);
constexpr std::size_t longestLog = 16 << 10;

} // namespace ks
