#include "core/measure/words.h"

#include <algorithm>
#include <charconv>

namespace ks {

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks(" \t\r\n\0", 5);
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> linesOf(std::string_view text)
{
    std::vector<std::string_view> lines;
    for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1)
        lines.push_back(text.substr(start, text.find('\n', start) - start));
    return lines;
}

std::string_view leadingWord(std::string_view text)
{
    return text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"));
}

std::vector<std::string_view> wordsOf(std::string_view text)
{
    std::vector<std::string_view> words;
    for (std::size_t start = 0; start < text.size(); ++start) {
        if (const std::string_view word = leadingWord(text.substr(start)); !word.empty()) {
            words.push_back(word);
            start += word.size();
        }
    }
    return words;
}

std::uint64_t leadingNumber(std::string_view text)
{
    std::uint64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

std::vector<std::string_view> splitList(std::string_view text)
{
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        depth += contains("(<[{", text.substr(at, 1)) - contains(")>]}", text.substr(at, 1));
        if (text[at] == ',' && depth == 0) {
            parts.push_back(trimmed(text.substr(start, at - start)));
            start = at + 1;
        }
    }
    if (const std::string_view last = trimmed(text.substr(start)); !last.empty())
        parts.push_back(last);
    return parts;
}

} // namespace ks
