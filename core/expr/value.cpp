#include "core/expr/value.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace ks {
namespace {

template <typename Number>
std::optional<Number> readWhole(std::string_view text)
{
    Number number{};
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    return problem == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// A long double holds every 64-bit integer and every double exactly.
long double exactNumber(const Value& value)
{
    const auto* integer = std::get_if<std::int64_t>(&value);
    return integer ? static_cast<long double>(*integer) : *toNumber(value);
}

} // namespace

std::string toText(const Value& value)
{
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return std::to_string(*integer);
    if (const auto* truth = std::get_if<bool>(&value))
        return *truth ? "true" : "false";
    if (const auto* real = std::get_if<double>(&value)) {
        const std::string text = fmt::format("{}", *real);
        return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
    }
    return std::get<std::string>(value);
}

std::string toLiteral(const Value& value)
{
    const auto* text = std::get_if<std::string>(&value);
    if (!text)
        return toText(value);
    std::string literal = "\"";
    for (const char character : *text) {
        if (character == '"' || character == '\\')
            literal += '\\';
        literal += character;
    }
    return literal + '"';
}

std::string macroText(const Value& value)
{
    return toText(std::holds_alternative<bool>(value) ? Value(*toInteger(value)) : value);
}

Value parseValue(std::string_view text)
{
    if (text == "true" || text == "True")
        return true;
    if (text == "false" || text == "False")
        return false;
    if (const auto integer = readWhole<std::int64_t>(text))
        return *integer;
    if (const auto real = readWhole<double>(text); real && std::isfinite(*real))
        return *real;
    return std::string(text);
}

std::optional<double> toNumber(const Value& value)
{
    if (const auto* real = std::get_if<double>(&value))
        return *real;
    const auto integer = toInteger(value);
    return integer ? std::optional(static_cast<double>(*integer)) : std::nullopt;
}

std::optional<std::int64_t> toInteger(const Value& value)
{
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return *integer;
    if (const auto* truth = std::get_if<bool>(&value))
        return *truth;
    const auto* real = std::get_if<double>(&value);
    if (real && *real == std::trunc(*real) && *real >= -0x1p63 && *real < 0x1p63)
        return static_cast<std::int64_t>(*real);
    return std::nullopt;
}

bool isTrue(const Value& value)
{
    const auto* text = std::get_if<std::string>(&value);
    return text ? !text->empty() : *toNumber(value) != 0;
}

std::weak_ordering compareValues(const Value& a, const Value& b)
{
    const auto* textA = std::get_if<std::string>(&a);
    const auto* textB = std::get_if<std::string>(&b);
    if (textA && textB)
        return *textA <=> *textB;
    if (textA || textB)
        return textA ? std::weak_ordering::greater : std::weak_ordering::less;
    const long double x = exactNumber(a);
    const long double y = exactNumber(b);
    if (std::isnan(x) || std::isnan(y))
        return std::isnan(x) <=> std::isnan(y);
    return (x > y) <=> (x < y);
}

} // namespace ks
