#include "core/target/target_rules.h"

#include "core/expr/explain.h"
#include "core/target/rule_writer.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

std::vector<RuleVerdict> judgeIn(const Scope& scope, std::span<const Constraint> rules, std::span<const Value> values)
{
    std::vector<RuleVerdict> verdicts;
    for (const auto& [condition, rule] : rules)
        verdicts.push_back({rule, condition.text(), explainFailure(scope, condition, values)});
    return verdicts;
}

struct BoundRule {
    std::string name;
    Formula formula;
};

/// As with constraints, a rule that errs counts only where no other is broken.
std::vector<std::string_view> brokenAmong(const std::vector<BoundRule>& rules, const std::vector<Value>& values)
{
    std::vector<std::string_view> broken;
    std::exception_ptr fault;
    for (const BoundRule& rule : rules) {
        try {
            if (!isTrue(rule.formula.evaluate(values)))
                broken.push_back(rule.name);
        } catch (const Error&) {
            fault = std::current_exception();
        }
    }
    if (fault && broken.empty())
        std::rethrow_exception(fault);
    return broken;
}

} // namespace

std::vector<Constraint> targetConstraints(const KernelSpec& spec, const Target& target)
{
    RuleWriter writer(spec, target);
    writer.addForSpec();
    return writer.constraints();
}

std::vector<Constraint> applyTarget(KernelSpec& spec, const Target& target)
{
    RuleWriter writer(spec, target, &spec.scope);
    writer.addForSpec();
    return writer.constraints();
}

std::vector<Column> targetColumns(const std::shared_ptr<const KernelSpec>& spec, std::span<const Constraint> rules)
{
    const auto bound = std::make_shared<std::vector<BoundRule>>();
    for (const Constraint& rule : rules)
        bound->push_back({rule.rule, spec->scope.bind(rule.expression)});
    const auto broken = [spec, bound](const Config& config) { return brokenAmong(*bound, valuesOf(*spec, config)); };

    return {{.name = "fits",
             .help = "Whether the config keeps the target's rules, as far as they need no compile",
             .value = [broken](const Config& config) { return Value(broken(config).empty()); },
             .healthy = true},
            {.name = "broken_rules",
             .help = "The target's rules that the config breaks",
             .value = [broken](const Config& config) { return Value(fmt::to_string(fmt::join(broken(config), ", "))); },
             .isText = true}};
}

std::vector<RuleVerdict> judgeRules(const KernelSpec& spec, std::span<const Constraint> rules, const Config& config)
{
    return judgeIn(spec.scope, rules, valuesOf(spec, config));
}

CompiledRules::CompiledRules(const KernelSpec& spec, const Target& target, std::size_t launch) : m_scope(spec.scope)
{
    std::vector<Fact> facts = launchFacts(spec, launch);
    for (Fact& known : facts)
        known.isStated = false;
    for (const auto& [resource, example] : figuresOf({})) {
        const std::string variable = freeName(m_scope, resource);
        m_scope.addVariable(variable, {});
        facts.push_back({resource, Expression::parse(variable)});
    }
    RuleWriter writer(spec, target, &m_scope);
    writer.addForFacts(facts, launch);
    m_rules = writer.constraints();
}

std::vector<RuleVerdict> CompiledRules::judge(std::vector<Value> values, const KernelResources& resources) const
{
    std::ranges::transform(figuresOf(resources), std::back_inserter(values), &NamedValue::value);
    return judgeIn(m_scope, m_rules, values);
}

} // namespace ks
