// The members of Expression that edit its text.

#include "core/expr/lexer.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace ks {
namespace {

/// Edits Python text only where the Toml dialect would read it differently, so the rest keeps the author's spelling.
class TomlRewriter {
public:
    TomlRewriter(std::string_view text, const Node& root) : m_text(text) { visit(root, false); }

    std::string text() const
    {
        std::string result;
        std::size_t copied = 0;
        for (const auto& [at, edit] : m_edits) {
            result.append(m_text, copied, at - copied);
            result += edit.replacedUpTo == 0 ? edit.inserted : edit.inserted + ", ";
            copied = std::max(at, edit.replacedUpTo);
        }
        return result.append(m_text, copied);
    }

private:
    struct Edit {
        std::string inserted;
        std::size_t replacedUpTo = 0; ///< Where set, a comma takes the place of the operator up to there.
    };

    void wrap(std::string_view opener, std::size_t begin, std::size_t end)
    {
        m_edits[begin].inserted += opener;
        m_edits[end].inserted += ')';
    }

    /// Whether a remainder is zero does not depend on the dialect, and that is nearly all that conditions ask.
    static bool testsForZero(const Node& node)
    {
        const auto isZero = [](const NodePtr& side) { return side->op == Op::Literal && toNumber(side->value) == 0; };
        return node.op == Op::Not ||
               ((node.op == Op::Equal || node.op == Op::NotEqual) && std::ranges::any_of(node.operands, isZero));
    }

    void visit(const Node& node, bool onlyZeroMatters)
    {
        if (node.op == Op::TrueDivide && m_wrapped.insert(node.operands[0].get()).second)
            wrap("float(", node.operands[0]->begin, node.operands[0]->end);
        if (node.op == Op::FloorModulo && !onlyZeroMatters)
            spellOutModulo(*node.operands[0], *node.operands[1]);
        for (const NodePtr& operand : node.operands) {
            if (isComparison(node.op) && groupsDifferentlyInC(*operand) && m_wrapped.insert(operand.get()).second)
                wrap("(", operand->begin, operand->end);
            visit(*operand, testsForZero(node));
        }
    }

    void spellOutModulo(const Node& left, const Node& right)
    {
        const std::size_t sign = m_text.find('%', left.end);
        if (sign >= right.begin || m_edits[left.end].replacedUpTo != 0) // A call already, or seen before.
            return;
        wrap("floor_mod(", left.begin, right.end);
        m_edits[left.end].replacedUpTo = right.begin;
    }

    std::string_view m_text;
    std::map<std::size_t, Edit> m_edits;
    std::set<const Node*> m_wrapped;
};

bool hasNodeAt(const Node& node, std::size_t begin, std::size_t end)
{
    const bool isInParentheses = node.isParenthesised && node.begin + 1 == begin && node.end - 1 == end;
    return (node.begin == begin && node.end == end) || isInParentheses ||
           std::ranges::any_of(node.operands, [&](const NodePtr& operand) { return hasNodeAt(*operand, begin, end); });
}

/// Whether `replacement` would still be one operand if it stood, bare, in the place of `name`.
bool staysWhole(std::string text, const Token& name, const Expression& replacement)
{
    const Node& root = replacement.root();
    const bool couldJoinChain = isComparison(root.op) || root.op == Op::In || root.op == Op::And;
    if (couldJoinChain && !root.isParenthesised && text != name.text)
        return false;
    const std::string inserted = replacement.tomlText();
    text.replace(name.begin, name.text.size(), inserted);
    try {
        return hasNodeAt(*parseNodes(text, Dialect::Toml, {}), name.begin, name.begin + inserted.size());
    } catch (const ExpressionError&) {
        return false; // Such as `a & b` beside a comparison.
    }
}

} // namespace

std::string Expression::tomlText() const
{
    return dialect() == Dialect::Toml ? text() : TomlRewriter(text(), root()).text();
}

Expression Expression::substituted(std::span<const NamedExpression> replacements) const
{
    const std::string source = tomlText();
    Lexer lexer(source, where());
    std::string result;
    std::size_t copied = 0;
    for (Token next = lexer.next(); next.kind != Token::Kind::End;) {
        const Token token = std::exchange(next, lexer.next());
        const auto found = std::ranges::find(replacements, token.text, &NamedExpression::name);
        if (token.kind != Token::Kind::Name || next.is("(") || found == replacements.end())
            continue;
        const std::string inserted = found->expression.tomlText();
        result.append(source, copied, token.begin - copied);
        result += staysWhole(source, token, found->expression) ? inserted : "(" + inserted + ")";
        copied = token.end();
    }
    return parse(result + source.substr(copied), Dialect::Toml, where());
}

} // namespace ks
