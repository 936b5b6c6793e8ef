#pragma once

#include "core/spec/kernel_spec.h"
#include "core/target/target.h"

namespace ks {

/// The rule that one of a spec's [[rules]] names; null where it is meant for other hardware. A misspelt name throws.
const Rule* ruleOf(const RuleUse& use, const Target& target);

/// What the rule's inputs and lookups stand for in this use, over the spec's names. Throws where one is missing,
/// unknown, or has a value that a lookup does not list.
std::vector<NamedExpression> inputsOf(const RuleUse& use, const Rule& rule, const KernelSpec& spec,
                                      const Target& target);

} // namespace ks
