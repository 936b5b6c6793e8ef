#pragma once

#include "core/base/error.h"
#include "core/expr/value.h"

#include <memory>
#include <span>
#include <vector>

namespace ks {

/// Toml truncates integer `/` and `%` as C does; Python, for T1 files, does all as Python does.
enum class Dialect { Toml, Python };

/// A mistake in an expression, with the bytes of its text to underline.
class ExpressionError : public Error {
public:
    ExpressionError(std::string cause, SourceLocation where, std::size_t begin, std::size_t end)
        : Error(std::move(cause), std::move(where)), m_begin(begin), m_end(end)
    {}

    std::size_t begin() const { return m_begin; }
    std::size_t end() const { return m_end; }

private:
    std::size_t m_begin;
    std::size_t m_end;
};

struct NamedExpression;
struct Node;

/// A parsed expression whose names mean nothing yet; a Scope binds them. Immutable and cheap to copy.
class Expression {
public:
    static Expression parse(std::string_view text, Dialect dialect = Dialect::Toml, SourceLocation where = {});
    static Expression literal(const Value& value, SourceLocation where = {});

    const std::string& text() const;
    const SourceLocation& where() const;
    Dialect dialect() const;
    /// The names that it reads, once each.
    std::vector<std::string> names() const;
    /// The parts that `and` joins at its top; itself if there are none.
    std::vector<Expression> conjuncts() const;
    /// Text of the same meaning in the Toml dialect.
    std::string tomlText() const;

    /// In the Toml dialect, with these names replaced in one pass, in parentheses where the meaning needs them.
    Expression substituted(std::span<const NamedExpression> replacements) const;
    /// The text in quotes for a message, cut short if it is very long.
    std::string quoted() const;

    const Node& root() const;

private:
    struct Parsed;
    std::shared_ptr<const Parsed> m_parsed;
};

/// The functions that expressions can call.
std::vector<std::string> functionNames();

struct NamedExpression {
    std::string name;
    Expression expression;
};

} // namespace ks
