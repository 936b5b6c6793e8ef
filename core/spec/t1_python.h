#pragma once

#include "core/spec/kernel_spec.h"

// The pieces of Python that T1 files hold. They are parsed, and nothing in them is ever executed.

namespace ks {

/// Reads lists, tuples, `range`, `list`, `sorted`, `+` between them and comprehensions, over our expressions.
/// `dimension` and `where` are for messages.
std::vector<Value> parsePythonValues(std::string_view text, std::string_view dimension, const SourceLocation& where);

/// The constant that holds ProblemSize along an axis.
std::string problemSizeName(std::size_t axis);

/// Reads an expression of the kernel's part, where `ProblemSize[0]` is a constant, and `max(name)` and `min(name)` are
/// a parameter's largest and smallest value.
Expression parsePythonSize(std::string_view text, const KernelSpec& spec, const SourceLocation& where);

/// `int(expression)` where it divides truly or holds a float, else the expression itself.
Expression withoutFraction(const Expression& expression);

/// The kernel's name as an entry: each parameter in it becomes a `{name}`.
std::string entryFromKernelName(std::string_view name, const KernelSpec& spec);

} // namespace ks
