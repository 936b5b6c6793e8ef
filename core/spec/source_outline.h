#pragma once

#include "core/spec/source_tokens.h"

#include <filesystem>
#include <string>

namespace ks {

/// A kernel's source file, without a BOM and with line feeds alone ending its lines.
std::string readSourceFile(const std::filesystem::path& path);

/// A directive, or a declaration outside any function or class. Points into the text that it came from.
struct SourcePiece {
    /// The one thing that it declares or defines. Empty where it may give meaning to other names too.
    std::string_view name;
    std::vector<SourceToken> tokens;      ///< A declaration's leave out the directives within it.
    std::vector<std::string_view> reads;  ///< The names in it, and in the conditions within and around it.
    std::vector<std::string_view> scopes; ///< The namespaces around a declaration.
    bool isConditional = false;           ///< It lies within an #if of some kind.

    /// "include" or "define"; empty for a declaration.
    std::string_view directive() const { return tokens.size() > 1 && tokens[0] == "#" ? tokens[1].text : ""; }
};

/// What can be told of a source file without preprocessing it: every branch of an #if is kept.
struct SourceOutline {
    std::vector<SourcePiece> pieces;
    /// False where brackets do not pair up or a declaration includes a file, so that pieces may be cut wrongly.
    bool isReliable = true;
};

SourceOutline outlineSource(std::string_view text);

/// 1 for a token that opens a bracket of any kind, -1 for one that closes it, else 0.
int bracketStep(const SourceToken& token);

} // namespace ks
