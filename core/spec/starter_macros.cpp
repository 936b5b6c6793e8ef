#include "core/spec/starter_macros.h"

#include "core/base/text.h"
#include "core/expr/value.h"
#include "core/spec/source_types.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace ks {
namespace {

using Tokens = std::span<const SourceToken>;

bool isAmong(std::string_view word, std::string_view spacedWords)
{
    return spacedWords.find(fmt::format(" {} ", word)) != spacedWords.npos;
}

/// Whether the language, its libraries or our own header may have given the name a meaning.
bool isBuiltIn(std::string_view name)
{
    constexpr std::string_view words =
        " extern void auto unsigned signed const volatile restrict return break continue else do default true false "
        "True "
        "False "
        "this nullptr struct enum union template typename namespace public private protected noexcept mutable defined "
        "warpSize NULL NAN INFINITY MAXFLOAT HUGE_VAL HUGE_VALF NDEBUG CHAR_BIT kernel_tuner ";
    constexpr std::array prefixes{"_", "ks_", "KS_", "cl_", "CL_", "CLK_", "cuda", "CUDA", "M_", "FLT_", "DBL_"};
    const bool isLimit = name.find("INT") != name.npos && (name.ends_with("_MAX") || name.ends_with("_MIN"));
    return isAmong(name, words) || isLimit || name.ends_with("_t") || parseTypeName(name, false) ||
           !isIdentifier(name) ||
           std::ranges::any_of(prefixes, [name](const char* prefix) { return name.starts_with(prefix); });
}

/// Whether the name at `i` is declared, assigned, called, indexed or qualified there, as a number cannot be.
bool cannotBeNumber(Tokens tokens, std::size_t i)
{
    const auto at = [&](std::ptrdiff_t offset) {
        return i + offset < tokens.size() ? tokens[i + offset] : SourceToken{.text = ";"};
    };
    const bool followsType = at(-1).isName() && !isAmong(at(-1).text, " return else case unroll if elif ");
    const bool followsPointer =
        isAmong(at(-1).text, " * & ") && (parseTypeName(at(-2).text, false) || at(-2) == "void");
    const bool isAssigned = (at(1) == "=" && at(2) != "=") || (isAmong(at(1).text, " + - * / | & ") && at(2) == "=");
    const bool isMember = isAmong(at(-1).text, " . :: ") || (at(-1) == ">" && at(-2) == "-");
    const bool isCast = at(1) == "<" && (at(0).text.ends_with("_cast") || parseTypeName(at(2).text, false));
    // As the b of `int a, b, c;`.
    std::ptrdiff_t listEnd = 1;
    while (at(listEnd) == "," && at(listEnd + 1).isName() && listEnd < 100)
        listEnd += 2;
    const bool isListed = at(-1) == "," && isAmong(at(listEnd).text, " ; = ");
    return followsType || isListed || followsPointer || isAssigned || isMember || isCast || at(1).isName() ||
           isAmong(at(1).text, " ( [ . :: { ");
}

class MacroFinder {
public:
    void read(const SourcePiece& piece)
    {
        const Tokens tokens = piece.tokens;
        const std::string_view directive = piece.directive();
        if (directive == "define" && tokens.size() > 2)
            readDefinition(tokens.subspan(2));
        else if (directive == "if" || directive == "elif")
            readCondition(tokens.subspan(2));
        else if (directive == "pragma" && tokens.size() > 3 && tokens[2] == "unroll")
            readCode(tokens.subspan(3));
        else if (directive.empty() && std::ranges::count(tokens, "enum", &SourceToken::text) > 0)
            m_declared.insert(piece.reads.begin(), piece.reads.end());
        else if (directive.empty())
            readCode(tokens);

        if (directive == "ifndef" || std::ranges::count(tokens, "defined", &SourceToken::text) > 0) {
            for (const SourceToken& token : tokens)
                m_tested.insert(token.text);
        }
    }

    SourceMacros result() const
    {
        SourceMacros macros;
        for (const std::string_view name : m_order) {
            if (m_declared.contains(name) || isBuiltIn(name))
                continue;
            const auto defined = m_integers.find(name);
            if (defined != m_integers.end() && !m_tested.contains(name)) {
                macros.fixed.emplace_back(name);
                continue;
            }
            const auto value = defined == m_integers.end() ? std::nullopt : std::optional(defined->second);
            macros.tunable.push_back({std::string(name), value, !m_inCode.contains(name)});
        }
        return macros;
    }

private:
    void use(std::string_view name)
    {
        if (m_used.insert(name).second)
            m_order.push_back(name);
    }

    void readDefinition(Tokens tokens)
    {
        const std::string_view name = tokens[0].text;
        Tokens body = tokens.subspan(1);
        if (!body.empty() && body[0] == "(" && body[0].text.data() == name.data() + name.size()) {
            for (; !body.empty() && body[0] != ")"; body = body.subspan(1))
                m_declared.insert(body[0].text);
        }
        const Value value = parseValue(body.size() == 1 ? body[0].text : "");
        if (const auto* integer = std::get_if<std::int64_t>(&value))
            m_integers.emplace(name, *integer);
        else
            m_declared.insert(name);
        readCode(body);
    }

    /// A name that is only asked to be defined is no switch: 0 would turn it on too.
    void readCondition(Tokens tokens)
    {
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (tokens[i] == "defined")
                i += 2;
            else if (tokens[i].isName())
                use(tokens[i].text);
        }
    }

    void readCode(Tokens tokens)
    {
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (!tokens[i].isName())
                continue;
            use(tokens[i].text);
            (cannotBeNumber(tokens, i) ? m_declared : m_inCode).insert(tokens[i].text);
        }
    }

    std::vector<std::string_view> m_order;
    std::set<std::string_view> m_used;
    std::set<std::string_view> m_inCode;
    std::set<std::string_view> m_declared;
    std::set<std::string_view> m_tested;
    std::map<std::string_view, std::int64_t> m_integers;
};

} // namespace

SourceMacros findMacros(std::span<const SourcePiece> pieces)
{
    MacroFinder finder;
    for (const SourcePiece& piece : pieces)
        finder.read(piece);
    return finder.result();
}

} // namespace ks
