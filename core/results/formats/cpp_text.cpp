#include "core/results/formats/cpp_text.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

/// Keywords, and macros that a compiler or the standard headers define.
constexpr std::string_view reservedNames =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class compl"
    " concept const consteval constexpr constinit const_cast continue co_await co_return co_yield decltype default"
    " delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long"
    " mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template this"
    " thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t"
    " while xor xor_eq BUFSIZ EOF NULL errno linux stderr stdin stdout unix ";

template <typename T>
bool holds(const Value& value)
{
    return std::holds_alternative<T>(value);
}

bool isExactAsDouble(const Value& value)
{
    return holds<double>(value) ? std::isfinite(std::get<double>(value))
                                : holds<std::int64_t>(value) && std::abs(*toNumber(value)) < 0x1p53;
}

} // namespace

std::string cppString(std::string_view text)
{
    std::string literal = "\"";
    for (const unsigned char byte : text) {
        if (byte < ' ' || byte > '~')
            literal += fmt::format("\\{:03o}", byte);
        else
            literal.append(byte == '"' || byte == '\\' || byte == '?' ? "\\" : "").push_back(static_cast<char>(byte));
    }
    return literal + '"';
}

std::string cppName(std::string_view name, std::set<std::string>& taken)
{
    std::string identifier(name);
    std::ranges::replace_if(identifier, [](char c) { return !isIdentifier(std::string{'_', c}); }, '_');
    if (!isIdentifier(identifier) || identifier.starts_with('_'))
        identifier.insert(0, "x");
    while (reservedNames.find(' ' + identifier + ' ') != reservedNames.npos || !taken.insert(identifier).second)
        identifier += '_';
    return identifier;
}

CppValues cppValues(std::span<const Value> values)
{
    const auto written = [values](const char* type, const auto& literalOf) {
        CppValues result{.type = type};
        std::ranges::transform(values, std::back_inserter(result.literals), literalOf);
        return result;
    };
    if (std::ranges::all_of(values, holds<bool>))
        return written("bool", toText);
    if (std::ranges::all_of(values, holds<std::int64_t>))
        return written("std::int64_t",
                       [](const Value& value) { return value == Value(INT64_MIN) ? "INT64_MIN" : toText(value); });
    if (std::ranges::all_of(values, isExactAsDouble))
        return written("double", [](const Value& value) { return toText(*toNumber(value)); });
    return written("std::string_view", [](const Value& value) { return cppString(toText(value)); });
}

} // namespace ks
