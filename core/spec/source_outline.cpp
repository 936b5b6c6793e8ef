#include "core/spec/source_outline.h"

#include "core/base/error.h"
#include "core/base/files.h"

#include <algorithm>
#include <span>
#include <utility>

namespace ks {
namespace {

using Tokens = std::span<const SourceToken>;
using Names = std::vector<std::string_view>;

constexpr std::size_t maxNesting = 256;

bool holds(Tokens tokens, std::string_view text)
{
    return std::ranges::count(tokens, text, &SourceToken::text) > 0;
}

void addNames(Names& names, Tokens tokens)
{
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].isName())
            names.push_back(tokens[i].text);
        else if (i > 1 && tokens[i - 2] == "_Pragma" && tokens[i].kind == SourceToken::Kind::Quoted)
            addNames(names, tokenizeSource(tokens[i].text.substr(1)));
    }
}

/// The tokens outside all brackets, with the outermost brackets but without a template header and attributes.
std::vector<SourceToken> skeletonOf(Tokens tokens)
{
    std::vector<SourceToken> skeleton;
    int depth = 0;
    int angles = 0;
    for (const SourceToken& token : tokens) {
        const int step = bracketStep(token);
        depth += step;
        if (depth > std::max(step, 0))
            continue;
        if (angles > 0 || (token == "<" && !skeleton.empty() && skeleton.back() == "template"))
            angles += (token == "<") - (token == ">");
        else if (token == ")" && skeleton.size() > 1 && skeleton.end()[-2].text.starts_with("__"))
            skeleton.resize(skeleton.size() - 2);
        else
            skeleton.push_back(token);
    }
    return skeleton;
}

std::string_view declaredName(Tokens tokens)
{
    const std::vector<SourceToken> skeleton = skeletonOf(tokens);
    const auto endsHead = [](const SourceToken& it) {
        return bracketStep(it) > 0 || it == "=" || it == ":" || it == ";";
    };
    const auto headEnd = std::ranges::find_if(skeleton, endsHead);
    if (headEnd == skeleton.begin() || !headEnd[-1].isName())
        return {};

    const Tokens beforeValue(skeleton.begin(), std::ranges::find(skeleton, "=", &SourceToken::text));
    const Tokens afterBody(std::ranges::find(skeleton, "}", &SourceToken::text), skeleton.end());
    // As in `typedef struct { ... } Name;`.
    const std::string_view name =
        headEnd[-1] == "struct" && afterBody.size() > 1 ? afterBody[1].text : headEnd[-1].text;
    const bool declaresMore =
        holds(skeleton, ",") || holds(skeleton, "enum") || holds(skeleton, "operator") ||
        std::ranges::count(beforeValue, "(", &SourceToken::text) > 1 ||
        std::ranges::any_of(afterBody, [name](const auto& it) { return it.isName() && it != name; });
    return declaresMore ? std::string_view() : name;
}

class Outliner {
public:
    SourceOutline read(Tokens tokens)
    {
        for (auto next = tokens.begin(); next != tokens.end();) {
            const auto first = next++;
            if (first->startsLine && *first == "#") {
                next = std::find_if(next, tokens.end(), [](const SourceToken& token) { return token.startsLine; });
                addDirective({first, next});
            } else {
                addToken(*first);
            }
        }
        m_outline.isReliable &= m_depth == 0 && m_scopes.empty();
        endDeclaration();
        return std::move(m_outline);
    }

private:
    SourcePiece startPiece() const
    {
        return {.reads = m_conditionNames, .scopes = m_scopes, .isConditional = !m_conditionStarts.empty()};
    }

    void addDirective(Tokens tokens)
    {
        SourcePiece piece = startPiece();
        piece.tokens.assign(tokens.begin(), tokens.end());
        const std::string_view directive = piece.directive();
        const Tokens operands = tokens.subspan(std::min<std::size_t>(2, tokens.size()));
        followConditions(directive, operands);
        addNames(piece.reads, operands);
        if (!m_declaration.tokens.empty()) {
            addNames(m_declaration.reads, operands);
            m_outline.isReliable &= directive != "include";
        }

        // A macro with statements in it may declare anything.
        const bool namesMacro = (directive == "define" || directive == "undef") && !operands.empty();
        if (namesMacro && !holds(operands, "{") && !holds(operands, ";"))
            piece.name = operands[0].text;
        m_outline.pieces.push_back(std::move(piece));
    }

    void followConditions(std::string_view directive, Tokens operands)
    {
        if (directive.starts_with("if"))
            m_conditionStarts.push_back(m_conditionNames.size());
        if (directive.starts_with("if") || directive.starts_with("elif"))
            addNames(m_conditionNames, operands);
        if (directive == "endif" && !m_conditionStarts.empty()) {
            m_conditionNames.resize(std::min(m_conditionStarts.back(), m_conditionNames.size()));
            m_conditionStarts.pop_back();
        }
        // Every piece copies these names, which bounds the work on a file that never closes its conditions.
        if (m_conditionNames.size() > maxNesting) {
            m_conditionNames.clear();
            m_outline.isReliable = false;
        }
    }

    void addToken(const SourceToken& token)
    {
        std::vector<SourceToken>& tokens = m_declaration.tokens;
        if (m_depth == 0 && bracketStep(token) < 0) {
            m_outline.isReliable &= !m_scopes.empty() && tokens.empty();
            if (!m_scopes.empty())
                m_scopes.pop_back();
            return;
        }
        if (m_depth == 0 && token == "{" && opensScope()) {
            m_scopes.push_back(tokens.back().isName() && tokens.back() != "namespace" ? tokens.back().text : "");
            m_declaration = {};
            return;
        }

        if (tokens.empty()) {
            m_declaration = startPiece();
            m_isFunction = false;
        }
        if (m_depth == 0 && token == "{" && !tokens.empty())
            m_isFunction = tokens.back() == ")" || tokens.back() == "noexcept" || tokens.back() == "const";
        tokens.push_back(token);
        m_depth += bracketStep(token);
        if (m_depth == 0 && (token == ";" || (token == "}" && m_isFunction)))
            endDeclaration();
    }

    /// Whether a brace here follows `namespace name` or `extern "C"`.
    bool opensScope() const
    {
        const std::vector<SourceToken>& tokens = m_declaration.tokens;
        return !tokens.empty() && m_scopes.size() < maxNesting &&
               (tokens[0] == "namespace" || tokens.back().kind == SourceToken::Kind::Quoted);
    }

    void endDeclaration()
    {
        if (m_declaration.tokens.empty())
            return;
        m_declaration.name = declaredName(m_declaration.tokens);
        addNames(m_declaration.reads, m_declaration.tokens);
        m_outline.pieces.push_back(std::exchange(m_declaration, {}));
    }

    SourceOutline m_outline;
    SourcePiece m_declaration;
    bool m_isFunction = false;
    int m_depth = 0;
    Names m_scopes;
    Names m_conditionNames;
    std::vector<std::size_t> m_conditionStarts;
};

} // namespace

std::string readSourceFile(const std::filesystem::path& path)
{
    std::string text = readFile(path, 64 * mebibyte);
    if (text.find('\0') != text.npos)
        throw Error("this is no UTF-8 text: it holds zero bytes, as UTF-16 and compiled files do", {path});
    if (text.starts_with("\xEF\xBB\xBF"))
        text.erase(0, 3);
    std::erase(text, '\r');
    return text;
}

SourceOutline outlineSource(std::string_view text)
{
    return Outliner().read(tokenizeSource(text));
}

int bracketStep(const SourceToken& token)
{
    return (token == "(" || token == "[" || token == "{") - (token == ")" || token == "]" || token == "}");
}

} // namespace ks
