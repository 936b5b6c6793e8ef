#pragma once

#include "core/expr/expression.h"

#include <map>
#include <span>

namespace ks {

/// An expression bound in a Scope, with constants and definitions filled in. Immutable and safe to share.
class Formula {
public:
    /// `values` is indexed by slot. Overflow and division by zero throw an Error at the expression's place.
    Value evaluate(std::span<const Value> values) const;
    /// Whether it is true; nothing where evaluate() would throw.
    std::optional<bool> holds(std::span<const Value> values) const;
    /// The slots that it reads, ascending.
    const std::vector<std::size_t>& variables() const;
    /// Whether its value is always a string.
    bool isText() const;
    const Expression& expression() const;

    const Node& root() const;

private:
    friend class Scope;
    struct Bound;
    std::shared_ptr<const Bound> m_bound;
};

/// What names mean. A name that is added twice keeps its first meaning, so users' names go in before built-in ones.
class Scope {
public:
    /// Takes the next slot. The values tell which types it can have; with none, it can have any.
    std::size_t addVariable(std::string name, std::span<const Value> possibleValues);
    void addConstant(std::string name, Value value);
    /// Stands for `expression` wherever the name is used; it may use names that are added later.
    void addDefinition(std::string name, Expression expression);

    bool contains(std::string_view name) const;
    std::vector<std::string> names() const;

    /// Throws ExpressionError for an unknown name, a string in arithmetic or a cycle among definitions.
    Formula bind(const Expression& expression) const;

private:
    struct Entry;
    class Binder;

    void add(Entry entry);
    const Entry* find(std::string_view name) const;

    std::map<std::string, std::shared_ptr<const Entry>, std::less<>> m_entries;
    std::vector<std::string> m_names; ///< In the order added.
    std::size_t m_variableCount = 0;
};

} // namespace ks
