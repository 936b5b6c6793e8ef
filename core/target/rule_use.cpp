#include "core/target/rule_use.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace ks {
namespace {

constexpr std::uint64_t maxLookupCases = 100'000;

bool someTargetHas(const std::string& rule)
{
    return std::ranges::any_of(targetNames(), [&rule](const std::string& name) {
        try {
            return loadTarget(name)->findRule(rule) != nullptr;
        } catch (const Error&) {
            return false; // Its fault is told to whoever chooses it.
        }
    });
}

std::set<Value> possibleValues(const Expression& expression, const KernelSpec& spec)
{
    const Formula formula = spec.scope.bind(expression);
    Count cases = 1;
    for (const std::size_t slot : formula.variables())
        cases *= spec.dimensions[slot].values.size();
    if (cases > maxLookupCases) {
        throw Error(fmt::format("'{}' is looked up in a table, so it may depend on {} combinations of values at most",
                                expression.text(), groupDigits(maxLookupCases)),
                    expression.where());
    }

    std::set<Value> found;
    std::vector<Value> values(spec.dimensions.size());
    for (std::uint64_t number = 0; number < cases.clamped(); ++number) {
        std::uint64_t rest = number;
        for (const std::size_t slot : formula.variables()) {
            const std::vector<Value>& choices = spec.dimensions[slot].values;
            values[slot] = choices[rest % choices.size()];
            rest /= choices.size();
        }
        found.insert(formula.evaluate(values));
    }
    return found;
}

/// The lookup as an expression, with a branch for each result that this spec can reach: `4 if t in ["i4"] else 16`.
Expression lookUp(const Lookup& lookup, const Expression& key, const KernelSpec& spec)
{
    std::map<Value, std::vector<std::string>> keysByResult;
    for (const Value& value : possibleValues(key, spec)) {
        const auto entry = std::ranges::find(lookup.values, toText(value), &NamedValue::name);
        if (entry == lookup.values.end()) {
            std::vector<std::string> known;
            std::ranges::transform(lookup.values, std::back_inserter(known), &NamedValue::name);
            throw Error(unknownNameMessage(lookup.input, toText(value), known), key.where());
        }
        keysByResult[entry->value].push_back(toLiteral(value));
    }

    std::string text;
    for (const auto& [result, keys] : keysByResult) {
        text += toLiteral(result);
        if (result != keysByResult.rbegin()->first)
            text += keys.size() == 1 ? fmt::format(" if key == {} else ", keys.front())
                                     : fmt::format(" if key in [{}] else ", fmt::join(keys, ", "));
    }
    return Expression::parse(text, Dialect::Toml, key.where()).substituted(std::vector<NamedExpression>{{"key", key}});
}

[[noreturn]] void failLacking(const RuleUse& use, const std::string& need, const Target& target)
{
    const auto input = std::ranges::find(target.inputs, need, &RuleInput::name);
    const std::string help = input == target.inputs.end() ? "" : ": " + input->help;
    throw Error(fmt::format("the rule '{}' needs '{}'{}", use.rule, need, help), use.where);
}

} // namespace

const Rule* ruleOf(const RuleUse& use, const Target& target)
{
    const Rule* rule = target.findRule(use.rule);
    if (rule || target.inputs.empty() || someTargetHas(use.rule))
        return rule;
    std::vector<std::string> known;
    std::ranges::transform(target.rules, std::back_inserter(known), &Rule::name);
    throw Error(unknownNameMessage("rule", use.rule, known), use.where);
}

std::vector<NamedExpression> inputsOf(const RuleUse& use, const Rule& rule, const KernelSpec& spec,
                                      const Target& target)
{
    std::vector<std::string> needs = target.needsOf(rule);
    const auto isGiven = [&use](const std::string& name) {
        return std::ranges::count(use.inputs, name, &NamedExpression::name) > 0;
    };
    // A spec may give a lookup's result in place of its input, as `bits` for `scalar`.
    for (const Lookup& lookup : target.lookups) {
        if (isGiven(lookup.name))
            std::ranges::replace(needs, lookup.input, lookup.name);
    }

    std::vector<NamedExpression> inputs = use.inputs;
    for (const auto& [name, expression] : use.inputs) {
        if (std::ranges::count(needs, name) == 0) {
            throw Error(fmt::format("the rule '{}' takes {}, not '{}'", use.rule, fmt::join(needs, ", "), name),
                        expression.where());
        }
        for (const Lookup& lookup : target.lookups) {
            if (lookup.input == name)
                inputs.push_back({lookup.name, lookUp(lookup, expression, spec)});
        }
    }
    if (const auto lacking = std::ranges::find_if_not(needs, isGiven); lacking != needs.end())
        failLacking(use, *lacking, target);
    return inputs;
}

} // namespace ks
