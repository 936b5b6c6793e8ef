#pragma once

#include "core/expr/node.h"

#include <span>

namespace ks {

/// A value, or the fault that kept an operation from giving one.
struct Outcome {
    Value value;
    const char* fault = nullptr;
};

/// Any operation that needs all its operands: not And, Or, Select or In. A unary one takes its operand twice.
Outcome applyOperation(Op op, const Value& a, const Value& b);

bool isBefore(const Value& a, const Value& b);
/// `members` are sorted by isBefore().
bool isMember(const Value& value, std::span<const Value> members);

/// Evaluates a bound node. `values` is indexed by slot.
Outcome evaluateNode(const Node& node, std::span<const Value> values);

} // namespace ks
