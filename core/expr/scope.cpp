#include "core/expr/scope.h"

#include "core/base/text.h"
#include "core/expr/operations.h"
#include "core/expr/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace ks {
namespace {

/// The kinds of value that an expression may have, as bits.
using Types = unsigned;
constexpr Types integerType = 1;
constexpr Types floatType = 2;
constexpr Types stringType = 4;

Types typeOf(const Value& value)
{
    if (std::holds_alternative<std::string>(value))
        return stringType;
    return std::holds_alternative<double>(value) ? floatType : integerType;
}

struct Typed {
    NodePtr node;
    Types types = 0;
};

Typed constant(Value value)
{
    const Types types = typeOf(value);
    return {std::make_shared<Node>(Node{.value = std::move(value)}), types};
}

Types resultTypes(Op op, std::span<const Typed> operands)
{
    if (givesBoolean(op) || needsIntegers(op) || op == Op::ToInteger)
        return integerType;
    Types types = 0;
    for (const Typed& operand : operands.subspan(op == Op::Select ? 1 : 0))
        types |= operand.types;
    if (!isArithmetic(op))
        return types;
    const bool hasFloat = std::ranges::any_of(operands, [](const Typed& o) { return o.types == floatType; });
    if (op == Op::TrueDivide || op == Op::ToFloat || (hasFloat && op != Op::Min && op != Op::Max))
        return floatType;
    return types & ~stringType;
}

} // namespace

struct Formula::Bound {
    Expression expression;
    Typed root;
    std::vector<std::size_t> variables;
};

struct Scope::Entry {
    std::string name;
    std::variant<Typed, Expression> meaning;
};

/// Turns names into slots, constants and definitions, checks types and folds what is constant.
class Scope::Binder {
public:
    explicit Binder(const Scope& scope) : m_scope(scope) {}

    Typed bind(const Node& node, const Expression& source)
    {
        if (node.op == Op::Literal)
            return constant(node.value);
        if (node.op == Op::Name)
            return bindName(node, source);
        // Definitions add to the height of the nodes above them, which is known only on the way back.
        if (++m_depth > depthLimit)
            fail("the expression is nested too deep once its derived values are filled in", node, source);
        std::vector<Typed> operands;
        operands.reserve(node.operands.size());
        for (const NodePtr& operand : node.operands)
            operands.push_back(bind(*operand, source));
        --m_depth;
        checkTypes(node, operands, source);
        return node.op == Op::In ? bindMembership(operands, node, source) : make({node.op}, operands, node, source);
    }

    std::vector<std::size_t> variables() const { return {m_variables.begin(), m_variables.end()}; }

private:
    static constexpr std::size_t depthLimit = 1000;

    [[noreturn]] static void fail(std::string cause, const Node& node, const Expression& source)
    {
        throw ExpressionError(std::move(cause), source.where(), node.begin, node.end);
    }

    Typed bindName(const Node& node, const Expression& source)
    {
        const auto& name = std::get<std::string>(node.value);
        const Entry* entry = m_scope.find(name);
        if (!entry)
            fail(unknownNameMessage("name", name, m_scope.names()), node, source);
        if (const auto* typed = std::get_if<Typed>(&entry->meaning)) {
            if (typed->node->op == Op::Variable)
                m_variables.insert(std::get<std::int64_t>(typed->node->value));
            return *typed;
        }
        if (!m_definitions.contains(entry)) {
            checkExpansion(*entry, node, source);
            const auto& definition = std::get<Expression>(entry->meaning);
            m_open.push_back(entry);
            m_definitions[entry] = bind(definition.root(), definition);
            m_open.pop_back();
        }
        return m_definitions[entry];
    }

    void checkExpansion(const Entry& entry, const Node& node, const Expression& source) const
    {
        if (m_open.size() >= nestingLimit)
            fail(fmt::format("derived values are nested more than {} deep, the limit", nestingLimit), node, source);
        std::string cycle;
        for (auto open = std::ranges::find(m_open, &entry); open != m_open.end(); ++open)
            cycle += (*open)->name + " -> ";
        if (!cycle.empty())
            fail(fmt::format("a cycle among derived values: {}{}", cycle, entry.name), node, source);
    }

    /// Refuses what could never work. A dimension of mixed types passes, and errs for the values that do not fit.
    static void checkTypes(const Node& node, std::span<const Typed> operands, const Expression& source)
    {
        for (std::size_t i = 0; i < operands.size(); ++i) {
            const Node& operand = *node.operands[i];
            const auto refuse = [&](std::string_view cause) {
                const auto text = std::string_view(source.text()).substr(operand.begin, operand.end - operand.begin);
                fail(fmt::format("{} is {}", text, cause), operand, source);
            };
            const Types types = operands[i].types;
            if (isArithmetic(node.op) && types == stringType)
                refuse("a string, which cannot be used in arithmetic");
            if (needsIntegers(node.op) && types == floatType)
                refuse("a float, where an integer is needed");
            if (isOrdering(node.op) && types == stringType && !(operands[1 - i].types & stringType))
                refuse("a string, which cannot be compared with a number");
        }
    }

    static Typed make(Node node, std::span<const Typed> operands, const Node& parsed, const Expression& source)
    {
        for (const Typed& operand : operands)
            node.operands.push_back(operand.node);
        if (std::ranges::all_of(node.operands, [](const NodePtr& operand) { return operand->op == Op::Literal; })) {
            // A fault stays unfolded, as it may lie on a branch that is never taken.
            if (Outcome outcome = evaluateNode(node, {}); !outcome.fault)
                return constant(std::move(outcome.value));
        }
        if (auto limit = node.measure())
            fail(*limit + ", with its derived values filled in", parsed, source);
        const Types types = resultTypes(node.op, operands);
        return {std::make_shared<Node>(std::move(node)), types};
    }

    /// Constant items become a sorted set, and each other one a comparison.
    static Typed bindMembership(std::span<const Typed> operands, const Node& parsed, const Expression& source)
    {
        Node set{Op::In};
        std::vector<Typed> comparisons;
        for (const Typed& item : operands.subspan(1)) {
            if (item.node->op == Op::Literal)
                set.members.push_back(item.node->value);
            else
                comparisons.push_back(make({Op::Equal}, std::array{operands[0], item}, parsed, source));
        }
        std::ranges::sort(set.members, isBefore);
        Typed result = make(std::move(set), operands.first(1), parsed, source);
        for (const Typed& comparison : comparisons)
            result = make({Op::BitOr}, std::array{result, comparison}, parsed, source);
        return result;
    }

    const Scope& m_scope;
    std::map<const Entry*, Typed> m_definitions;
    std::vector<const Entry*> m_open;
    std::set<std::size_t> m_variables;
    std::size_t m_depth = 0;
};

Value Formula::evaluate(std::span<const Value> values) const
{
    Outcome outcome = evaluateNode(root(), values);
    if (outcome.fault)
        throw Error(fmt::format("{} in {}", outcome.fault, expression().quoted()), expression().where());
    return std::move(outcome.value);
}

std::optional<bool> Formula::holds(std::span<const Value> values) const
{
    const Outcome outcome = evaluateNode(root(), values);
    return outcome.fault ? std::nullopt : std::optional(isTrue(outcome.value));
}

const std::vector<std::size_t>& Formula::variables() const
{
    return m_bound->variables;
}

bool Formula::isText() const
{
    return m_bound->root.types == stringType;
}

const Expression& Formula::expression() const
{
    return m_bound->expression;
}

const Node& Formula::root() const
{
    return *m_bound->root.node;
}

std::size_t Scope::addVariable(std::string name, std::span<const Value> possibleValues)
{
    Types types = possibleValues.empty() ? integerType | floatType | stringType : 0;
    for (const Value& value : possibleValues)
        types |= typeOf(value);
    const auto node = std::make_shared<Node>(Node{Op::Variable, {}, static_cast<std::int64_t>(m_variableCount)});
    add({std::move(name), Typed{node, types}});
    return m_variableCount++;
}

void Scope::addConstant(std::string name, Value value)
{
    add({std::move(name), constant(std::move(value))});
}

void Scope::addDefinition(std::string name, Expression expression)
{
    add({std::move(name), std::move(expression)});
}

void Scope::add(Entry entry)
{
    const auto shared = std::make_shared<const Entry>(std::move(entry));
    if (m_entries.emplace(shared->name, shared).second)
        m_names.push_back(shared->name);
}

const Scope::Entry* Scope::find(std::string_view name) const
{
    const auto found = m_entries.find(name);
    return found == m_entries.end() ? nullptr : found->second.get();
}

bool Scope::contains(std::string_view name) const
{
    return m_entries.contains(name);
}

std::vector<std::string> Scope::names() const
{
    return m_names;
}

Formula Scope::bind(const Expression& expression) const
{
    Binder binder(*this);
    const Typed root = binder.bind(expression.root(), expression);
    Formula formula;
    formula.m_bound = std::make_shared<Formula::Bound>(Formula::Bound{expression, root, binder.variables()});
    return formula;
}

} // namespace ks
