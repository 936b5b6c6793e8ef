#pragma once

#include "core/space/column.h"
#include "core/target/launch_facts.h"
#include "core/target/target.h"

namespace ks {

/// The target's rules that need no compile, bound in the spec's scope: those for every launch, those for `needs_cc`,
/// and those that the spec's [[rules]] apply.
std::vector<Constraint> targetConstraints(const KernelSpec& spec, const Target& target);

/// As targetConstraints(), but the rules stay short: their long parts get names in the spec's scope, as `switch_bytes`
/// or `launch_grid_x`. Finishing the spec again forgets those names.
std::vector<Constraint> applyTarget(KernelSpec& spec, const Target& target);

/// `fits` and `broken_rules`, for the result of targetConstraints().
std::vector<Column> targetColumns(const std::shared_ptr<const KernelSpec>& spec, std::span<const Constraint> rules);

struct RuleVerdict {
    std::string rule;
    std::string condition;
    std::optional<std::string> failure; ///< With the config's numbers filled in; nothing where the rule holds.
};

/// One verdict a rule, in their order.
std::vector<RuleVerdict> judgeRules(const KernelSpec& spec, std::span<const Constraint> rules, const Config& config);

/// The target's rules for one launch that wait for its compile.
class CompiledRules {
public:
    CompiledRules(const KernelSpec& spec, const Target& target, std::size_t launch);

    /// `values` are the config's.
    std::vector<RuleVerdict> judge(std::vector<Value> values, const KernelResources& resources) const;

private:
    Scope m_scope; ///< The spec's, with a variable for each resource.
    std::vector<Constraint> m_rules;
};

} // namespace ks
