#include "core/spec/source_tokens.h"

#include <algorithm>
#include <string>
#include <tuple>

namespace ks {
namespace {

using Kind = SourceToken::Kind;

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

bool isNameByte(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || isDigit(c) || (c & 0x80) != 0;
}

std::size_t lengthThrough(std::string_view text, std::string_view ending, std::size_t from)
{
    const std::size_t found = text.find(ending, from);
    return found == text.npos ? text.size() : found + ending.size();
}

/// Up to and with `closer`, or up to the end of the line. A backslash hides the character after it.
std::size_t lengthOnLine(std::string_view text, char closer)
{
    for (std::size_t i = 1; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
        if (text[i] == '\n')
            return i;
        if (text[i] == closer)
            return i + 1;
    }
    return text.size();
}

/// The length of the space or comment that `text` starts with, short of a line break that counts.
std::size_t gapLength(std::string_view text)
{
    if (text.starts_with("//"))
        return lengthOnLine(text, '\n');
    if (text.starts_with("/*"))
        return lengthThrough(text, "*/", 2);
    if (text.starts_with("\\\n"))
        return 2;
    return text[0] != '\n' && static_cast<unsigned char>(text[0]) <= ' ' ? 1 : 0;
}

std::pair<Kind, std::size_t> scanToken(std::string_view text, bool followsInclude)
{
    if (text.starts_with("R\"")) {
        const std::size_t open = text.substr(0, 20).find('(');
        if (open != text.npos)
            return {Kind::Quoted, lengthThrough(text, ")" + std::string(text.substr(2, open - 2)) + '"', open)};
    }
    if (text[0] == '"' || text[0] == '\'')
        return {Kind::Quoted, lengthOnLine(text, text[0])};
    if (text[0] == '<' && followsInclude)
        return {Kind::Quoted, lengthOnLine(text, '>')};
    if (isDigit(text[0])) {
        const auto isNumberByte = [](char c) { return isNameByte(c) || c == '.' || c == '\''; };
        return {Kind::Digits, std::ranges::find_if_not(text, isNumberByte) - text.begin()};
    }
    if (isNameByte(text[0]))
        return {Kind::Name, std::ranges::find_if_not(text, isNameByte) - text.begin()};
    return {Kind::Symbol, text.starts_with("##") || text.starts_with("::") ? 2 : 1};
}

} // namespace

std::vector<SourceToken> tokenizeSource(std::string_view text)
{
    std::vector<SourceToken> tokens;
    int line = 1;
    bool startsLine = true;
    while (!text.empty()) {
        std::size_t length = gapLength(text);
        if (text[0] == '\n') {
            length = 1;
            startsLine = true;
        } else if (length == 0) {
            const bool followsInclude = tokens.size() > 1 && tokens.back() == "include" && tokens.end()[-2] == "#";
            Kind kind{};
            std::tie(kind, length) = scanToken(text, followsInclude);
            tokens.push_back({kind, text.substr(0, length), line, startsLine});
            startsLine = false;
        }
        line += static_cast<int>(std::ranges::count(text.substr(0, length), '\n'));
        text.remove_prefix(length);
    }
    return tokens;
}

} // namespace ks
