#include "core/target/target_rules.h"

#include "core/expr/explain.h"
#include "core/target/rule_use.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

/// Rewrites a target's rules over a spec's names.
class RuleList {
public:
    RuleList(const KernelSpec& spec, const Target& target) : m_spec(spec), m_target(target) {}

    /// Adds each rule that the facts suffice for and that reads a stated one.
    void addForFacts(const std::vector<Fact>& facts, std::size_t launch)
    {
        std::vector<NamedExpression> meanings;
        for (const Fact& fact : facts)
            meanings.push_back({fact.name, fact.expression});
        const auto isKnown = [&](const std::string& need) {
            return std::ranges::count(facts, need, &Fact::name) > 0 &&
                   std::ranges::count(m_target.inputs, need, &RuleInput::name) == 0;
        };
        const auto isStated = [&](const std::string& need) {
            return std::ranges::find(facts, need, &Fact::name)->isStated;
        };

        for (const Rule& rule : m_target.rules) {
            const std::vector<std::string> needs = m_target.needsOf(rule);
            if (std::ranges::all_of(needs, isKnown) && std::ranges::any_of(needs, isStated))
                add(rule, meanings, launch == 0 ? "" : fmt::format("launch {}", launch + 1));
        }
    }

    void addForUse(const RuleUse& use)
    {
        if (const Rule* rule = ruleOf(use, m_target))
            add(*rule, inputsOf(use, *rule, m_spec, m_target), use.label, use.where);
    }

    std::vector<Constraint> take() && { return std::move(m_constraints); }

private:
    void add(const Rule& rule, std::vector<NamedExpression> meanings, const std::string& label,
             const std::optional<SourceLocation>& where = {})
    {
        for (const auto& [name, value] : m_target.constants)
            meanings.push_back({name, Expression::literal(value)});

        for (const Rule* part : m_target.withCompanions(rule)) {
            if (!part->condition)
                continue;
            const Expression condition = Expression::parse(part->condition->substituted(meanings).text(), Dialect::Toml,
                                                           where.value_or(part->condition->where()));
            const std::string name = label.empty() ? part->name : fmt::format("{} ({})", part->name, label);
            const auto isSame = [&](const Constraint& other) {
                return other.rule == name && other.expression.text() == condition.text();
            };
            m_spec.scope.bind(condition);
            if (std::ranges::none_of(m_constraints, isSame))
                m_constraints.push_back({condition, name});
        }
    }

    const KernelSpec& m_spec;
    const Target& m_target;
    std::vector<Constraint> m_constraints;
};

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
            if (toNumber(rule.formula.evaluate(values)) == 0)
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
    RuleList rules(spec, target);
    for (std::size_t launch = 0; launch <= spec.bench.then.size(); ++launch)
        rules.addForFacts(launchFacts(spec, launch), launch);
    for (const RuleUse& use : spec.rules)
        rules.addForUse(use);
    return std::move(rules).take();
}

std::vector<Constraint> compiledConstraints(const KernelSpec& spec, const Target& target, std::size_t launch,
                                            const KernelResources& resources)
{
    std::vector<Fact> facts = compiledFacts(resources);
    for (const Fact& known : launchFacts(spec, launch))
        facts.push_back({known.name, known.expression, false});
    RuleList rules(spec, target);
    rules.addForFacts(facts, launch);
    return std::move(rules).take();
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
    const std::vector<Value> values = valuesOf(spec, config);
    std::vector<RuleVerdict> verdicts;
    for (const auto& [condition, rule] : rules)
        verdicts.push_back({rule, condition.text(), explainFailure(spec.scope, condition, values)});
    return verdicts;
}

} // namespace ks
