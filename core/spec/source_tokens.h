#pragma once

#include <string_view>
#include <vector>

namespace ks {

/// A word of CUDA or OpenCL source. It points into the text that it came from.
struct SourceToken {
    enum class Kind { Name, Digits, Quoted, Symbol };

    Kind kind = Kind::Symbol;
    std::string_view text;
    int line = 0;
    bool startsLine = false; ///< Nothing but comments lies between it and a line break that no backslash hides.

    bool isName() const { return kind == Kind::Name; }
    bool operator==(std::string_view other) const { return text == other; }
};

/// Drops comments and space, and accepts any text. Every symbol is one character, but for `##` and `::`.
/// The `<name>` of an #include is one quoted token.
std::vector<SourceToken> tokenizeSource(std::string_view text);

} // namespace ks
