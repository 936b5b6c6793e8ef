#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace ks {

using Value = std::variant<std::int64_t, double, bool, std::string>;

struct NamedValue {
    std::string name;
    Value value;

    bool operator==(const NamedValue&) const = default;
};

/// The text that configs and IDs use: 64, 0.5, 1.0, true, or a string as it is.
std::string toText(const Value& value);
/// The text that an expression reads back as this value: strings are quoted.
std::string toLiteral(const Value& value);
/// The text of a macro with this value. A boolean is 1 or 0, as `#if true` is false in OpenCL C.
std::string macroText(const Value& value);
/// What a user typed for a value: an integer, float or boolean where it reads as one, else a string.
Value parseValue(std::string_view text);
/// Nothing for a string; a boolean is 0 or 1.
std::optional<double> toNumber(const Value& value);
/// Nothing for a string or a float with a fraction; a boolean is 0 or 1.
std::optional<std::int64_t> toInteger(const Value& value);
/// False for zero, false and the empty string.
bool isTrue(const Value& value);
/// The order of sorting: numbers by size, then strings bytewise.
std::weak_ordering compareValues(const Value& a, const Value& b);

} // namespace ks
