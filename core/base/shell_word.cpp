#include "core/base/shell_word.h"

namespace ks {

std::string shellWord(std::string_view text)
{
    constexpr std::string_view plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=./:,@";
    if (!text.empty() && text.find_first_not_of(plain) == text.npos)
        return std::string(text);
    std::string word = "'";
    for (const char c : text)
        word += c == '\'' ? std::string_view(R"('\'')") : std::string_view(&c, 1);
    return word + "'";
}

} // namespace ks
