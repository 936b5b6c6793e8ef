#pragma once

#include "core/expr/value.h"

#include <set>
#include <span>
#include <vector>

namespace ks {

/// A string literal that holds exactly these bytes.
std::string cppString(std::string_view text);

/// An identifier as close to `name` as C++ allows and not yet among `taken`, to which it is added.
std::string cppName(std::string_view name, std::set<std::string>& taken);

/// Values that one member holds in turn.
struct CppValues {
    std::string type;
    std::vector<std::string> literals;
};

/// Values that share no arithmetic type become their texts.
CppValues cppValues(std::span<const Value> values);

} // namespace ks
