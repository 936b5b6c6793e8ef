#pragma once

#include "core/expr/expression.h"

namespace ks {

struct Token {
    enum class Kind { End, Literal, Name, Symbol }; ///< Keywords are symbols.

    Kind kind = Kind::End;
    std::string_view text;
    Value value; ///< Of a Literal.
    std::size_t begin = 0;

    std::size_t end() const { return begin + text.size(); }
    bool is(std::string_view symbol) const { return kind == Kind::Symbol && text == symbol; }
};

/// Cuts an expression's text into tokens.
class Lexer {
public:
    Lexer(std::string_view text, const SourceLocation& where) : m_text(text), m_where(where) {}

    Token next();
    [[noreturn]] void fail(std::string cause, std::size_t begin, std::size_t end) const;

private:
    Token take(Token::Kind kind, std::size_t length, Value value = {});
    Token word();
    Token number();
    Token string();
    Token symbol();

    std::string_view m_text;
    const SourceLocation& m_where;
    std::size_t m_position = 0;
};

} // namespace ks
