#include "core/expr/parser.h"

#include "core/base/text.h"
#include "core/expr/lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace ks {
namespace {

enum class Level { Conditional, Or, And, Not, Comparison, BitOr, BitXor, BitAnd, Shift, Sum, Product, Unary, Power };

struct Operator {
    std::string_view symbol;
    Level level;
    Op op;
};

// clang-format off
constexpr auto infixOperators = std::to_array<Operator>({
    {"if", Level::Conditional, Op::Select},
    {"or", Level::Or, Op::Or}, {"||", Level::Or, Op::Or}, {"and", Level::And, Op::And}, {"&&", Level::And, Op::And},
    {"<", Level::Comparison, Op::Less}, {"<=", Level::Comparison, Op::LessEqual},
    {">", Level::Comparison, Op::Greater}, {">=", Level::Comparison, Op::GreaterEqual},
    {"==", Level::Comparison, Op::Equal}, {"!=", Level::Comparison, Op::NotEqual},
    {"in", Level::Comparison, Op::In}, {"not", Level::Comparison, Op::In},
    {"|", Level::BitOr, Op::BitOr}, {"^", Level::BitXor, Op::BitXor}, {"&", Level::BitAnd, Op::BitAnd},
    {"<<", Level::Shift, Op::ShiftLeft}, {">>", Level::Shift, Op::ShiftRight},
    {"+", Level::Sum, Op::Add}, {"-", Level::Sum, Op::Subtract},
    {"*", Level::Product, Op::Multiply}, {"/", Level::Product, Op::TruncDivide},
    {"//", Level::Product, Op::FloorDivide}, {"%", Level::Product, Op::TruncModulo},
    {"**", Level::Power, Op::Power}});

constexpr auto prefixOperators = std::to_array<Operator>({
    {"not", Level::Not, Op::Not}, {"!", Level::Unary, Op::Not}, {"-", Level::Unary, Op::Negate},
    {"+", Level::Unary, Op::Plus}, {"~", Level::Unary, Op::Invert}});

struct Function {
    std::string_view name;
    Op op;
    std::size_t arguments; ///< 0 for two or more.
};

constexpr auto functions = std::to_array<Function>({
    {"min", Op::Min, 0}, {"max", Op::Max, 0}, {"gcd", Op::Gcd, 0}, {"lcm", Op::Lcm, 0}, {"abs", Op::Abs, 1},
    {"ceil_div", Op::CeilDivide, 2}, {"floor_mod", Op::FloorModulo, 2}, {"is_pow2", Op::IsPowerOfTwo, 1},
    {"float", Op::ToFloat, 1}, {"int", Op::ToInteger, 1}, {"spill_rows", Op::SpillRows, 2}});
// clang-format on

using Draft = std::shared_ptr<Node>;

Level above(Level level)
{
    return static_cast<Level>(static_cast<int>(level) + 1);
}

class Parser {
public:
    Parser(std::string_view text, Dialect dialect, const SourceLocation& where)
        : m_lexer(text, where), m_dialect(dialect), m_token(m_lexer.next())
    {}

    NodePtr parseAll()
    {
        if (m_token.kind == Token::Kind::End)
            m_lexer.fail("the expression is empty", 0, 0);
        NodePtr root = parse(Level::Conditional);
        if (m_token.kind != Token::Kind::End)
            failExpecting("an operator");
        return root;
    }

private:
    Token advance()
    {
        m_consumed = m_token.end();
        return std::exchange(m_token, m_lexer.next());
    }

    bool accept(std::string_view symbol) { return m_token.is(symbol) && (advance(), true); }

    void expect(std::string_view symbol)
    {
        if (!accept(symbol))
            failExpecting(fmt::format("'{}'", symbol));
    }

    [[noreturn]] void failExpecting(std::string_view wanted) const
    {
        if (m_token.kind == Token::Kind::End)
            m_lexer.fail(fmt::format("expected {} at the end", wanted), m_consumed - 1, m_consumed);
        m_lexer.fail(fmt::format("expected {}, not '{}'", wanted, m_token.text), m_token.begin, m_token.end());
    }

    const Operator* operatorAhead(std::span<const Operator> operators) const
    {
        const auto found = std::ranges::find_if(operators, [&](const Operator& o) { return m_token.is(o.symbol); });
        return found == operators.end() ? nullptr : &*found;
    }

    /// A node whose text runs from `begin` to the last token read.
    Draft make(Op op, std::size_t begin, std::vector<NodePtr> operands, Value value = {}) const
    {
        auto node = std::make_shared<Node>(Node{op, std::move(operands), std::move(value), {}, begin, m_consumed});
        if (auto limit = node->measure())
            m_lexer.fail(std::move(*limit), begin, m_consumed);
        return node;
    }

    Draft parse(Level lowest)
    {
        Draft left = parsePrefix(lowest);
        for (;;) {
            const Operator* infix = operatorAhead(infixOperators);
            if (!infix || infix->level < lowest)
                return left;
            left = infix->level == Level::Comparison ? parseComparisons(left) : parseInfix(*infix, left);
        }
    }

    /// Every way for the parser to recurse without bound passes through here.
    Draft parseNested(Level lowest)
    {
        if (++m_depth > nestingLimit) {
            m_lexer.fail(fmt::format("the expression is nested more than {} deep, the limit", nestingLimit),
                         m_token.begin, m_token.end());
        }
        Draft node = parse(lowest);
        --m_depth;
        return node;
    }

    Draft parseInfix(const Operator& infix, const NodePtr& left)
    {
        advance();
        if (infix.op == Op::Select) {
            const NodePtr condition = parse(Level::Or);
            expect("else");
            return make(Op::Select, left->begin, {condition, left, parseNested(Level::Conditional)});
        }
        const NodePtr right = infix.op == Op::Power ? parseNested(Level::Unary) : parse(above(infix.level));
        Op op = infix.op;
        if (m_dialect == Dialect::Python)
            op = op == Op::TruncDivide ? Op::TrueDivide : op == Op::TruncModulo ? Op::FloorModulo : op;
        const Draft node = make(op, left->begin, {left, right});
        // C's operators give a truth value, where Python's give one of their operands.
        return infix.symbol == "&&" || infix.symbol == "||" ? make(Op::Truth, left->begin, {node}) : node;
    }

    Draft parseComparisons(NodePtr left)
    {
        Draft chain;
        while (left) {
            const Operator* infix = operatorAhead(infixOperators);
            if (!infix || infix->level != Level::Comparison)
                break;
            const Draft link = infix->op == Op::In ? parseMembership(left) : parseComparison(infix->op, left);
            left = infix->op == Op::In ? nullptr : link->operands[1];
            chain = chain ? make(Op::And, chain->begin, {chain, link}) : link;
        }
        if (const Operator* infix = operatorAhead(infixOperators); infix && infix->level >= Level::Comparison)
            failExpecting("'and' or 'or' after the list");
        return chain;
    }

    Draft parseComparison(Op op, const NodePtr& left)
    {
        advance();
        Draft comparison = make(op, left->begin, {left, parse(above(Level::Comparison))});
        for (const NodePtr& operand : comparison->operands) {
            if (m_dialect == Dialect::Toml && groupsDifferentlyInC(*operand)) {
                m_lexer.fail("C and Python group &, | and ^ differently beside a comparison; add parentheses",
                             comparison->begin, comparison->end);
            }
        }
        return comparison;
    }

    Draft parseMembership(const NodePtr& value)
    {
        const bool isNegated = accept("not");
        expect("in");
        const Draft node = make(Op::In, value->begin, parseCollection({value}));
        return isNegated ? make(Op::Not, value->begin, {node}) : node;
    }

    std::vector<NodePtr> parseCollection(std::vector<NodePtr> items)
    {
        if (m_token.kind == Token::Kind::Name && m_token.text == "range")
            return parseRange(std::move(items));
        const std::string_view closer = accept("[") ? "]" : accept("(") ? ")" : accept("{") ? "}" : "";
        if (closer.empty())
            failExpecting("a list such as [1, 2]");
        return parseItems(closer, std::move(items));
    }

    std::vector<NodePtr> parseRange(std::vector<NodePtr> items)
    {
        constexpr std::size_t mostItems = 10'000;
        const std::size_t begin = advance().begin;
        const auto refuse = [&] {
            m_lexer.fail("range() takes 1 to 3 whole numbers, for up to 10,000 values; else compare with < and %",
                         begin, m_consumed);
        };
        expect("(");
        std::vector<std::int64_t> numbers;
        for (const NodePtr& argument : parseItems(")")) {
            if (argument->op != Op::Literal || !std::holds_alternative<std::int64_t>(argument->value))
                refuse();
            numbers.push_back(std::get<std::int64_t>(argument->value));
        }
        const std::int64_t step = numbers.size() == 3 ? numbers[2] : 1;
        if (numbers.empty() || numbers.size() > 3 || step == 0)
            refuse();
        const std::int64_t end = numbers[numbers.size() > 1 ? 1 : 0];
        for (std::int64_t item = numbers.size() > 1 ? numbers[0] : 0; step > 0 ? item < end : item > end;) {
            if (items.size() > mostItems)
                refuse();
            items.push_back(make(Op::Literal, begin, {}, item));
            if (__builtin_add_overflow(item, step, &item))
                break;
        }
        return items;
    }

    std::vector<NodePtr> parseItems(std::string_view closer, std::vector<NodePtr> items = {})
    {
        while (!m_token.is(closer)) {
            items.push_back(parseNested(Level::Conditional));
            if (!accept(","))
                break;
        }
        expect(closer);
        return items;
    }

    Draft parsePrefix(Level lowest)
    {
        const Operator* prefix = operatorAhead(prefixOperators);
        if (!prefix || prefix->level < lowest)
            return parseAtom();
        const std::size_t begin = advance().begin;
        if (prefix->op == Op::Negate && m_token.value == Value(INT64_MIN))
            return make(Op::Literal, begin, {}, advance().value);
        const NodePtr operand = parseNested(prefix->level);
        // A negative number is a literal, so that a long list of them takes no operations.
        const auto* integer = operand->op == Op::Literal ? std::get_if<std::int64_t>(&operand->value) : nullptr;
        if (prefix->op == Op::Negate && integer && *integer >= 0)
            return make(Op::Literal, begin, {}, -*integer);
        return make(prefix->op, begin, {operand});
    }

    Draft parseAtom()
    {
        const std::size_t begin = m_token.begin;
        if (accept("(")) {
            Draft inner = parseNested(Level::Conditional);
            expect(")");
            inner->begin = begin;
            inner->end = m_consumed;
            inner->isParenthesised = true;
            return inner;
        }
        if (m_token.value == Value(INT64_MIN))
            m_lexer.fail(fmt::format("{} does not fit in 64 bits", m_token.text), begin, m_token.end());
        if (m_token.kind == Token::Kind::Literal)
            return make(Op::Literal, begin, {}, advance().value);
        if (m_token.kind != Token::Kind::Name)
            failExpecting("a value");
        const Token name = advance();
        return accept("(") ? parseCall(name) : make(Op::Name, begin, {}, std::string(name.text));
    }

    Draft parseCall(const Token& name)
    {
        const auto* function = std::ranges::find(functions, name.text, &Function::name);
        if (function == functions.end())
            m_lexer.fail(unknownNameMessage("function", name.text, functionNames()), name.begin, name.end());
        const bool takesList = function->arguments == 0 && accept("[");
        const std::vector<NodePtr> arguments = parseItems(takesList ? "]" : ")");
        if (takesList)
            expect(")");
        if (function->arguments == 0 ? arguments.size() < 2 : arguments.size() != function->arguments) {
            const std::string wanted =
                function->arguments == 0 ? "2 or more arguments" : countOf(function->arguments, "argument");
            m_lexer.fail(fmt::format("{}() takes {}", name.text, wanted), name.begin, m_consumed);
        }
        if (arguments.size() == 1)
            return make(function->op, name.begin, arguments);
        Draft call = make(function->op, name.begin, {arguments[0], arguments[1]});
        for (std::size_t i = 2; i < arguments.size(); ++i)
            call = make(function->op, name.begin, {call, arguments[i]});
        return call;
    }

    Lexer m_lexer;
    Dialect m_dialect;
    Token m_token;
    std::size_t m_consumed = 0;
    std::size_t m_depth = 0;
};

} // namespace

NodePtr parseNodes(std::string_view text, Dialect dialect, const SourceLocation& where)
{
    return Parser(text, dialect, where).parseAll();
}

bool groupsDifferentlyInC(const Node& operand)
{
    return operand.op >= Op::BitAnd && operand.op <= Op::BitXor && !operand.isParenthesised;
}

std::vector<std::string> functionNames()
{
    std::vector<std::string> names;
    names.reserve(functions.size());
    for (const Function& function : functions)
        names.emplace_back(function.name);
    return names;
}

} // namespace ks
