#include "core/expr/explain.h"

#include "core/expr/node.h"

#include <fmt/core.h>

#include <array>

namespace ks {
namespace {

class Explainer {
public:
    Explainer(const Scope& scope, const Expression& source, std::span<const Value> values)
        : m_scope(scope), m_source(source), m_values(values)
    {}

    /// The facts that give the node its truth value, whichever that is.
    std::string explain(const Node& node) const
    {
        const auto& operands = node.operands;
        if (isComparison(node.op))
            return explainComparison(node);
        switch (node.op) {
        case Op::Not:
        case Op::Truth: return explain(*operands[0]);
        case Op::And:
        case Op::Or: return explainLogic(node);
        case Op::Select: return explain(*operands[0]) + " and " + explain(*operands[holds(*operands[0]) ? 1 : 2]);
        case Op::In: return fmt::format("{} is {}in the list", describe(*operands[0]), holds(node) ? "" : "not ");
        case Op::IsPowerOfTwo:
            return fmt::format("{} is {}a power of two", describe(*operands[0]), holds(node) ? "" : "not ");
        default: return describe(node);
        }
    }

private:
    std::string_view textOf(const Node& node) const
    {
        const std::string_view text = std::string_view(m_source.text()).substr(node.begin, node.end - node.begin);
        return node.isParenthesised ? text.substr(1, text.size() - 2) : text;
    }

    Value valueOf(const Node& node) const
    {
        return m_scope.bind(Expression::parse(textOf(node), m_source.dialect())).evaluate(m_values);
    }

    bool holds(const Node& node) const { return isTrue(valueOf(node)); }

    /// "tm * tk = 4096", or only the value of a literal.
    std::string describe(const Node& node) const
    {
        const std::string value = toLiteral(valueOf(node));
        return node.op == Op::Literal ? value : fmt::format("{} = {}", textOf(node), value);
    }

    std::string explainLogic(const Node& node) const
    {
        const bool deciding = node.op == Op::Or;
        for (const NodePtr& operand : node.operands) {
            if (holds(*operand) == deciding)
                return explain(*operand);
        }
        return explain(*node.operands[0]) + " and " + explain(*node.operands[1]);
    }

    std::string explainComparison(const Node& node) const
    {
        // By operation from Less on: its symbol, and its opposite's.
        constexpr std::array<std::array<const char*, 2>, 6> symbols{
            {{"<", ">="}, {"<=", ">"}, {">", "<="}, {">=", "<"}, {"==", "!="}, {"!=", "=="}}};
        const std::string_view symbol = symbols[static_cast<int>(node.op) - static_cast<int>(Op::Less)][!holds(node)];
        const Node& left = *node.operands[0];
        const Node& right = *node.operands[1];
        if (symbol == "==" && right.op == Op::Literal)
            return describeSide(left);
        return fmt::format("{} {} {}", describeSide(left), symbol, describeSide(right));
    }

    /// A remainder alone says little, so its operands are shown too: "tile % vec = 6 % 4 = 2".
    std::string describeSide(const Node& node) const
    {
        if (node.op != Op::TruncModulo && node.op != Op::FloorModulo)
            return describe(node);
        return fmt::format("{} = {} % {} = {}", textOf(node), toText(valueOf(*node.operands[0])),
                           toText(valueOf(*node.operands[1])), toText(valueOf(node)));
    }

    const Scope& m_scope;
    const Expression& m_source;
    std::span<const Value> m_values;
};

} // namespace

std::optional<std::string> explainFailure(const Scope& scope, const Expression& condition,
                                          std::span<const Value> values)
{
    const Formula formula = scope.bind(condition);
    try {
        if (isTrue(formula.evaluate(values)))
            return std::nullopt;
    } catch (const Error& error) {
        return error.cause();
    }
    return Explainer(scope, condition, values).explain(condition.root());
}

} // namespace ks
