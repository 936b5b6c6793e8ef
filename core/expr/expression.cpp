#include "core/expr/expression.h"

#include "core/expr/parser.h"

#include <set>

namespace ks {

struct Expression::Parsed {
    std::string text;
    Dialect dialect;
    SourceLocation where;
    NodePtr root;
};

namespace {

void collectNames(const Node& node, std::set<std::string_view>& seen, std::vector<std::string>& names)
{
    if (node.op == Op::Name && seen.insert(std::get<std::string>(node.value)).second)
        names.push_back(std::get<std::string>(node.value));
    for (const NodePtr& operand : node.operands)
        collectNames(*operand, seen, names);
}

void collectConjuncts(const Node& node, const Expression& whole, std::vector<Expression>& parts)
{
    if (node.op != Op::And && node.op != Op::Truth) {
        const auto text = std::string_view(whole.text()).substr(node.begin, node.end - node.begin);
        return parts.push_back(Expression::parse(text, whole.dialect(), whole.where()));
    }
    for (const NodePtr& operand : node.operands)
        collectConjuncts(*operand, whole, parts);
}

} // namespace

Expression Expression::parse(std::string_view text, Dialect dialect, SourceLocation where)
{
    NodePtr root = parseNodes(text, dialect, where);
    Expression expression;
    expression.m_parsed = std::make_shared<Parsed>(Parsed{std::string(text), dialect, std::move(where), root});
    return expression;
}

Expression Expression::literal(const Value& value, SourceLocation where)
{
    const std::string text = toLiteral(value);
    const auto root = std::make_shared<Node>(Node{.value = value, .end = text.size()});
    Expression expression;
    expression.m_parsed = std::make_shared<Parsed>(Parsed{text, Dialect::Toml, std::move(where), root});
    return expression;
}

const std::string& Expression::text() const
{
    return m_parsed->text;
}

const SourceLocation& Expression::where() const
{
    return m_parsed->where;
}

Dialect Expression::dialect() const
{
    return m_parsed->dialect;
}

const Node& Expression::root() const
{
    return *m_parsed->root;
}

std::vector<std::string> Expression::names() const
{
    std::set<std::string_view> seen;
    std::vector<std::string> names;
    collectNames(root(), seen, names);
    return names;
}

std::vector<Expression> Expression::conjuncts() const
{
    std::vector<Expression> parts;
    collectConjuncts(root(), *this, parts);
    return parts;
}

std::string Expression::quoted() const
{
    constexpr std::size_t longest = 240;
    if (text().size() <= longest)
        return "'" + text() + "'";
    std::size_t cut = longest;
    while (cut > 0 && (text()[cut] & 0xC0) == 0x80) // Not inside a UTF-8 character.
        --cut;
    return "'" + text().substr(0, cut) + "...'";
}

} // namespace ks
