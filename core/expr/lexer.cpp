#include "core/expr/lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace ks {
namespace {

bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

bool isWordCharacter(char character)
{
    const int lower = character | 0x20;
    return isDigit(character) || character == '_' || (lower >= 'a' && lower <= 'z');
}

int baseOf(std::string_view number)
{
    if (number.size() < 2 || number[0] != '0')
        return 10;
    const int prefix = number[1] | 0x20;
    return prefix == 'x' ? 16 : prefix == 'o' ? 8 : prefix == 'b' ? 2 : 10;
}

} // namespace

void Lexer::fail(std::string cause, std::size_t begin, std::size_t end) const
{
    throw ExpressionError(std::move(cause), m_where, begin, end);
}

Token Lexer::next()
{
    m_position = std::min(m_text.find_first_not_of(" \t\r\n", m_position), m_text.size());
    const std::string_view rest = m_text.substr(m_position);
    if (rest.empty())
        return take(Token::Kind::End, 0);
    if (isDigit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && isDigit(rest[1])))
        return number();
    if (isWordCharacter(rest[0]))
        return word();
    return rest[0] == '"' || rest[0] == '\'' ? string() : symbol();
}

Token Lexer::take(Token::Kind kind, std::size_t length, Value value)
{
    Token token{kind, m_text.substr(m_position, length), std::move(value), m_position};
    m_position += length;
    return token;
}

Token Lexer::word()
{
    constexpr std::array<std::string_view, 6> keywords{"and", "or", "not", "in", "if", "else"};
    const std::string_view rest = m_text.substr(m_position);
    const std::string_view text(rest.begin(), std::ranges::find_if_not(rest, isWordCharacter));
    if (const Value value = parseValue(text); std::holds_alternative<bool>(value))
        return take(Token::Kind::Literal, text.size(), value);
    return take(std::ranges::count(keywords, text) ? Token::Kind::Symbol : Token::Kind::Name, text.size());
}

Token Lexer::number()
{
    const int base = baseOf(m_text.substr(m_position));
    const auto isExponentSign = [&](std::size_t at) {
        return base == 10 && (m_text[at] == '+' || m_text[at] == '-') && (m_text[at - 1] | 0x20) == 'e';
    };
    std::size_t end = m_position + 1;
    while (end < m_text.size() && (isWordCharacter(m_text[end]) || m_text[end] == '.' || isExponentSign(end)))
        ++end;
    const std::string_view text = m_text.substr(m_position, end - m_position);
    std::string digits(text.substr(base == 10 ? 0 : 2));
    std::erase(digits, '_');

    const char* const last = digits.data() + digits.size();
    const bool isFloat = base == 10 && digits.find_first_of(".eE") != std::string::npos;
    double real = 0;
    std::uint64_t whole = 0;
    const auto [stop, problem] =
        isFloat ? std::from_chars(digits.data(), last, real) : std::from_chars(digits.data(), last, whole, base);
    if (stop != last || problem == std::errc::invalid_argument)
        fail(fmt::format("'{}' is not a number", text), m_position, end);
    // 2^63 passes, wrapped, for the parser to accept after a minus sign.
    if (problem != std::errc() || whole > std::uint64_t{1} << 63)
        fail(fmt::format("{} does not fit in 64 bits", text), m_position, end);
    if (base == 10 && whole != 0 && digits[0] == '0')
        fail(fmt::format("'{}' would be octal in C; drop the leading zero or write 0o", text), m_position, end);
    return take(Token::Kind::Literal, text.size(), isFloat ? Value(real) : Value(static_cast<std::int64_t>(whole)));
}

Token Lexer::string()
{
    std::string value;
    for (std::size_t at = m_position + 1; at < m_text.size(); ++at) {
        if (m_text[at] == m_text[m_position])
            return take(Token::Kind::Literal, at + 1 - m_position, std::move(value));
        if (m_text[at] == '\\' && at + 1 < m_text.size()) {
            if (std::string_view(R"(\"')").find(m_text[++at]) == std::string_view::npos)
                fail("in a string, a backslash may only escape a quote or a backslash", at - 1, at);
        }
        value += m_text[at];
    }
    fail("the string has no closing quote", m_position, m_text.size());
}

Token Lexer::symbol()
{
    constexpr std::array<std::string_view, 10> pairs{"**", "//", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||"};
    const char first = m_text[m_position];
    if (std::ranges::count(pairs, m_text.substr(m_position, 2)))
        return take(Token::Kind::Symbol, 2);
    if (std::string_view("+-*/%&|^~!<>()[]{},").find(first) != std::string_view::npos)
        return take(Token::Kind::Symbol, 1);

    std::size_t end = m_position + 1;
    while (end < m_text.size() && (m_text[end] & 0xC0) == 0x80) // The rest of a UTF-8 character.
        ++end;
    const char* hint = first == '=' ? "; write '==' to compare" : first == '?' ? "; write 'a if condition else b'" : "";
    fail(fmt::format("unexpected '{}'{}", m_text.substr(m_position, end - m_position), hint), m_position, end);
}

} // namespace ks
