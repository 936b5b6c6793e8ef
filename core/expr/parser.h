#pragma once

#include "core/expr/expression.h"
#include "core/expr/node.h"

namespace ks {

/// How deep parentheses, calls and prefix operators may nest, and derived values within each other.
constexpr std::size_t nestingLimit = 200;

NodePtr parseNodes(std::string_view text, Dialect dialect, const SourceLocation& where);

/// Whether C would group this operand of a comparison differently from Python.
bool groupsDifferentlyInC(const Node& operand);

} // namespace ks
