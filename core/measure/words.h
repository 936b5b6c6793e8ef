#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

// Picks apart source code and compilers' logs. Every view points into the argument.

namespace ks {

inline bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

std::string_view trimmed(std::string_view text);
std::vector<std::string_view> linesOf(std::string_view text);

/// A word is a run of letters, digits and underscores.
std::string_view leadingWord(std::string_view text);
std::vector<std::string_view> wordsOf(std::string_view text);

/// 0 where the text starts with no digit.
std::uint64_t leadingNumber(std::string_view text);

/// Splits at the commas that no bracket encloses, and trims. An empty text has no parts.
std::vector<std::string_view> splitList(std::string_view text);

} // namespace ks
