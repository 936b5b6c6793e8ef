#include "core/spec/t1_python.h"

#include "core/expr/lexer.h"
#include "core/spec/source_tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace ks {
namespace {

using Tokens = std::span<const Token>;
using Values = std::vector<Value>;

std::vector<Token> tokensOf(std::string_view text, const SourceLocation& where)
{
    std::vector<Token> tokens;
    Lexer lexer(text, where);
    for (Token token = lexer.next(); token.kind != Token::Kind::End; token = lexer.next())
        tokens.push_back(std::move(token));
    return tokens;
}

int depthStep(const Token& token)
{
    return (token.is("(") || token.is("[")) - (token.is(")") || token.is("]"));
}

/// Cuts at each `separator` that lies outside all brackets.
std::vector<Tokens> split(Tokens tokens, std::string_view separator)
{
    std::vector<Tokens> parts;
    auto start = tokens.begin();
    int depth = 0;
    for (auto token = start; token != tokens.end(); ++token) {
        depth += depthStep(*token);
        if (depth == 0 && token->text == separator)
            parts.emplace_back(std::exchange(start, token + 1), token);
    }
    parts.emplace_back(start, tokens.end());
    return parts;
}

/// What lies between the brackets, if one pair encloses all the tokens.
std::optional<Tokens> insideBrackets(Tokens tokens)
{
    int depth = 0;
    const auto closer =
        std::ranges::find_if(tokens, [&depth](const Token& it) { return (depth += depthStep(it)) <= 0; });
    if (tokens.size() < 2 || closer != tokens.end() - 1 || tokens.front().is("(") != closer->is(")"))
        return std::nullopt;
    return tokens.subspan(1, tokens.size() - 2);
}

class ValueListReader {
public:
    ValueListReader(std::string_view dimension, const SourceLocation& where) : m_dimension(dimension), m_where(where) {}

    Values list(Tokens tokens, const Scope& scope, std::size_t depth = 0)
    {
        if (depth > 20)
            fail("are nested more than 20 deep");
        spend(tokens.size());
        Values values;
        for (const Tokens part : split(tokens, "+"))
            append(values, term(part, scope, depth + 1));
        return values;
    }

    Values items(Tokens tokens, const Scope& scope)
    {
        std::vector<Tokens> parts = split(tokens, ",");
        if (parts.back().empty())
            parts.pop_back();
        Values values;
        for (const Tokens part : parts) {
            const bool isLiteral = part.size() == 1 && part[0].kind == Token::Kind::Literal;
            values.push_back(isLiteral ? part[0].value : bind(part, scope).evaluate({}));
        }
        return values;
    }

private:
    [[noreturn]] void fail(std::string_view cause) const
    {
        throw Error(fmt::format("the values of '{}' {}", m_dimension, cause), m_where);
    }

    /// Bounds the work of loops that yield few values.
    void spend(std::uint64_t steps)
    {
        m_steps += steps;
        if (m_steps > 10 * maxValuesPerDimension)
            fail("take more steps to list than the limit of 10,000,000");
    }

    void append(Values& values, const Values& more) const
    {
        checkValueCount(m_dimension, values.size() + more.size(), m_where);
        values.insert(values.end(), more.begin(), more.end());
    }

    Formula bind(Tokens tokens, const Scope& scope)
    {
        if (tokens.empty())
            fail("lack an expression");
        spend(20 * tokens.size());
        const std::string_view text(tokens.front().text.begin(), tokens.back().text.end());
        return scope.bind(Expression::parse(text, Dialect::Python, m_where));
    }

    Values term(Tokens tokens, const Scope& scope, std::size_t depth)
    {
        const bool isCall = !tokens.empty() && tokens[0].kind == Token::Kind::Name;
        const std::string_view function = isCall ? tokens[0].text : "";
        const std::optional<Tokens> inside = insideBrackets(tokens.subspan(isCall ? 1 : 0));
        if (!inside || (isCall && function != "range" && function != "list" && function != "sorted"))
            fail("must be made of lists, range(), list(), sorted(), + and comprehensions");
        if (function == "range")
            return range(items(*inside, scope));

        Values values;
        if (const std::vector<Tokens> clauses = split(*inside, "for"); clauses.size() > 1)
            values = comprehension(clauses[0], std::span(clauses).subspan(1), scope, depth);
        else
            values = isCall ? list(*inside, scope, depth) : items(*inside, scope);
        if (function == "sorted")
            std::ranges::stable_sort(values, [](const Value& a, const Value& b) { return compareValues(a, b) < 0; });
        return values;
    }

    Values range(Values arguments)
    {
        const auto isInteger = [](const Value& value) { return std::holds_alternative<std::int64_t>(value); };
        if (arguments.empty() || arguments.size() > 3 || !std::ranges::all_of(arguments, isInteger))
            fail("call range() with other than one to three integers");
        if (arguments.size() == 1)
            arguments.insert(arguments.begin(), std::int64_t{0});
        arguments.resize(3, std::int64_t{1});

        const __int128_t start = std::get<std::int64_t>(arguments[0]);
        const __int128_t stop = std::get<std::int64_t>(arguments[1]);
        const __int128_t step = std::get<std::int64_t>(arguments[2]);
        if (step == 0)
            fail("call range() with a step of 0");
        const auto count =
            static_cast<std::uint64_t>(std::max<__int128_t>((stop - start + step - (step > 0 ? 1 : -1)) / step, 0));
        checkValueCount(m_dimension, count, m_where);
        spend(count);
        Values values;
        for (std::uint64_t i = 0; i < count; ++i)
            values.emplace_back(static_cast<std::int64_t>(start + i * step));
        return values;
    }

    /// Each of `loops` reads `name in list if condition ...`.
    Values comprehension(Tokens element, std::span<const Tokens> loops, const Scope& outer, std::size_t depth)
    {
        const std::vector<Tokens> parts = split(loops[0], "if");
        if (parts[0].size() < 3 || parts[0][0].kind != Token::Kind::Name || parts[0][1].text != "in")
            fail("have a loop that is not 'for NAME in LIST'");
        const std::string name(parts[0][0].text);
        if (outer.contains(name))
            fail(fmt::format("use '{}' in two loops, one inside the other", name));
        const Values walked = list(parts[0].subspan(2), outer, depth);
        if (walked.empty())
            return {};

        Scope scope = outer;
        scope.addVariable(name, walked);
        std::vector<Formula> conditions;
        for (const Tokens condition : std::span(parts).subspan(1))
            conditions.push_back(bind(condition, scope));
        const std::optional<Formula> yield = loops.size() == 1 ? std::optional(bind(element, scope)) : std::nullopt;
        spend(walked.size() * (1 + (element.size() + loops[0].size()) / 16));

        Values values;
        for (const Value& value : walked) {
            const auto holds = [&value](const Formula& it) { return toNumber(it.evaluate({&value, 1})) != 0.0; };
            if (!std::ranges::all_of(conditions, holds))
                continue;
            if (yield) {
                values.push_back(yield->evaluate({&value, 1}));
                continue;
            }
            Scope inner = outer;
            inner.addConstant(name, value);
            append(values, comprehension(element, loops.subspan(1), inner, depth + 1));
        }
        return values;
    }

    std::string_view m_dimension;
    const SourceLocation& m_where;
    std::uint64_t m_steps = 0;
};

/// What stands for `ProblemSize[1]` or `max(name)`, if the tokens start with one of those.
std::optional<std::string> replacementFor(Tokens tokens, const KernelSpec& spec)
{
    if (tokens.size() < 4 || depthStep(tokens[1]) <= 0 || depthStep(tokens[3]) >= 0)
        return std::nullopt;
    const std::string_view head = tokens[0].text;
    const std::string_view operand = tokens[2].text;
    if (head == "ProblemSize" && (operand == "0" || operand == "1" || operand == "2"))
        return problemSizeName(operand[0] - '0');
    const auto dimension = spec.dimensionIndex(operand);
    if (!dimension || (head != "min" && head != "max"))
        return std::nullopt;
    const auto [least, most] = std::ranges::minmax(
        spec.dimensions[*dimension].values, [](const Value& a, const Value& b) { return compareValues(a, b) < 0; });
    const std::string literal = toLiteral(head == "min" ? least : most);
    return literal.starts_with('-') ? "(" + literal + ")" : literal;
}

} // namespace

std::vector<Value> parsePythonValues(std::string_view text, std::string_view dimension, const SourceLocation& where)
{
    const std::vector<Token> tokens = tokensOf(text, where);
    ValueListReader reader(dimension, where);
    const bool isBare = std::ranges::none_of(tokens, [](const Token& token) { return depthStep(token) != 0; });
    return isBare ? reader.items(tokens, {}) : reader.list(tokens, {});
}

std::string problemSizeName(std::size_t axis)
{
    return fmt::format("problem_size_{}", "xyz"[axis]);
}

Expression parsePythonSize(std::string_view text, const KernelSpec& spec, const SourceLocation& where)
{
    const std::vector<Token> tokens = tokensOf(text, where);
    std::string rewritten;
    std::size_t copied = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        std::optional<std::string> replacement = replacementFor(Tokens(tokens).subspan(i), spec);
        if (!replacement && tokens[i].text != "ProblemSize")
            continue;
        rewritten += text.substr(copied, tokens[i].begin - copied);
        rewritten += replacement.value_or(problemSizeName(0));
        i += replacement ? 3 : 0;
        copied = tokens[i].end();
    }
    return Expression::parse(rewritten.append(text.substr(copied)), Dialect::Python, where);
}

Expression withoutFraction(const Expression& expression)
{
    const auto isFractional = [](const Token& token) {
        return token.is("/") || std::holds_alternative<double>(token.value);
    };
    if (std::ranges::none_of(tokensOf(expression.text(), expression.where()), isFractional))
        return expression;
    return Expression::parse(fmt::format("int({})", expression.text()), Dialect::Python, expression.where());
}

std::string entryFromKernelName(std::string_view name, const KernelSpec& spec)
{
    std::string entry;
    const auto* copied = name.begin();
    for (const SourceToken& token : tokenizeSource(name)) {
        if (!spec.dimensionIndex(token.text))
            continue;
        entry += fmt::format("{}{{{}}}", std::string_view(copied, token.text.begin()), token.text);
        copied = token.text.end();
    }
    return entry.append(copied, name.end());
}

} // namespace ks
