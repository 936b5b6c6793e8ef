#include "core/target/rule_writer.h"

#include "core/base/text.h"
#include "core/target/rule_use.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

constexpr std::size_t longestUnnamedPart = 20;

std::string namePrefixOf(const RuleUse& use)
{
    std::string prefix = use.label;
    std::ranges::replace(prefix, ' ', '_');
    return isIdentifier(prefix) ? prefix : use.rule;
}

} // namespace

RuleWriter::RuleWriter(const KernelSpec& spec, const Target& target, Scope* names)
    : m_spec(spec), m_target(target), m_names(names)
{}

void RuleWriter::addForFacts(const std::vector<Fact>& facts, std::size_t launch)
{
    Subject subject{.label = launch == 0 ? "" : fmt::format("launch {}", launch + 1), .namePrefix = "launch"};
    for (const Fact& fact : facts)
        subject.given.push_back({fact.name, fact.expression});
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
            add(rule, subject);
    }
}

void RuleWriter::addForSpec()
{
    for (std::size_t launch = 0; launch <= m_spec.bench.then.size(); ++launch)
        addForFacts(launchFacts(m_spec, launch), launch);
    for (const RuleUse& use : m_spec.rules) {
        if (const Rule* rule = ruleOf(use, m_target))
            add(*rule, {inputsOf(use, *rule, m_spec, m_target), use.label, namePrefixOf(use), use.where});
    }
}

void RuleWriter::add(const Rule& rule, const Subject& subject)
{
    for (const Rule* part : m_target.withCompanions(rule)) {
        if (!part->condition)
            continue;
        const Constraint constraint{rewrite(*part->condition, subject),
                                    subject.label.empty() ? part->name
                                                          : fmt::format("{} ({})", part->name, subject.label)};
        const auto isSame = [&constraint](const Constraint& other) {
            return other.rule == constraint.rule && other.expression.text() == constraint.expression.text();
        };
        (m_names ? *m_names : m_spec.scope).bind(constraint.expression);
        if (std::ranges::none_of(m_constraints, isSame))
            m_constraints.push_back(constraint);
    }
}

Expression RuleWriter::rewrite(const Expression& expression, const Subject& subject)
{
    std::vector<NamedExpression> meanings;
    for (const std::string& name : expression.names())
        meanings.push_back({name, shortened(meaningOf(name, subject), subject.namePrefix + "_" + name)});
    return Expression::parse(expression.substituted(meanings).text(), Dialect::Toml,
                             subject.where.value_or(expression.where()));
}

Expression RuleWriter::meaningOf(const std::string& name, const Subject& subject)
{
    if (const auto it = std::ranges::find(m_target.constants, name, &NamedValue::name); it != m_target.constants.end())
        return Expression::literal(it->value);
    if (const auto it = std::ranges::find(m_target.derived, name, &NamedExpression::name); it != m_target.derived.end())
        return rewrite(it->expression, subject);
    return std::ranges::find(subject.given, name, &NamedExpression::name)->expression;
}

Expression RuleWriter::shortened(const Expression& expression, const std::string& name)
{
    if (!m_names || expression.text().size() <= longestUnnamedPart || isIdentifier(expression.text()))
        return expression;
    auto defined = std::ranges::find_if(m_defined, [&](const NamedExpression& other) {
        return other.name.starts_with(name) && other.expression.text() == expression.text();
    });
    if (defined == m_defined.end()) {
        defined = m_defined.insert(defined, {freeName(*m_names, name), expression});
        m_names->addDefinition(defined->name, expression);
    }
    return Expression::parse(defined->name);
}

std::string freeName(const Scope& scope, const std::string& wanted)
{
    std::string name = wanted;
    for (int number = 2; scope.contains(name); ++number)
        name = fmt::format("{}_{}", wanted, number);
    return name;
}

} // namespace ks
