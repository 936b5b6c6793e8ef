#include "core/spec/starter_signature.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace ks {
namespace {

int angleStep(const SourceToken& token)
{
    return (token == "<") - (token == ">");
}

/// What lies between the bracket that the tokens start with and its partner.
SourceTokens enclosed(SourceTokens tokens, int (*stepOf)(const SourceToken&) = bracketStep)
{
    int depth = 0;
    const auto closer = std::ranges::find_if(tokens, [&](const SourceToken& it) { return (depth += stepOf(it)) <= 0; });
    return closer == tokens.begin() ? SourceTokens() : SourceTokens(tokens.begin() + 1, closer);
}

std::vector<SourceTokens> splitAtCommas(SourceTokens tokens)
{
    std::vector<SourceTokens> parts;
    auto start = tokens.begin();
    int depth = 0;
    for (auto token = start; token != tokens.end(); ++token) {
        depth += bracketStep(*token) + angleStep(*token);
        if (depth == 0 && *token == ",")
            parts.emplace_back(std::exchange(start, token + 1), token);
    }
    if (start != tokens.end())
        parts.emplace_back(start, tokens.end());
    return parts;
}

SourceTokens before(SourceTokens tokens, std::string_view word)
{
    return {tokens.begin(), std::ranges::find(tokens, word, &SourceToken::text)};
}

std::string lastName(SourceTokens tokens)
{
    const auto name = std::find_if(tokens.rbegin(), tokens.rend(), std::mem_fn(&SourceToken::isName));
    return name == tokens.rend() ? "" : std::string(name->text);
}

/// In for a pointer that the body only reads through, Out for one that it only stores through, else InOut.
ArgumentKind useOf(std::string_view pointer, SourceTokens body)
{
    bool reads = false;
    bool stores = false;
    for (std::size_t i = 0; i < body.size(); ++i) {
        if (body[i] != pointer)
            continue;
        const SourceTokens rest = body.subspan(i + 1);
        if (rest.empty() || rest[0] != "[" || (i > 0 && body[i - 1] == "&"))
            return ArgumentKind::InOut;
        std::string next;
        for (std::size_t j = enclosed(rest).size() + 2; j < rest.size() && next.size() < 3; ++j)
            next += rest[j].text[0];
        const bool isStore = next.starts_with('=') && !next.starts_with("==");
        const bool isUpdate = next.find_first_of("+-*/%&|^") == 0 && (next[1] == '=' || next == "++;" || next == "--;");
        if (isUpdate || next.find_first_of(".[") == 0 || next == "<<=" || next == ">>=")
            return ArgumentKind::InOut;
        (isStore ? stores : reads) = true;
    }
    return !stores ? ArgumentKind::In : reads ? ArgumentKind::InOut : ArgumentKind::Out;
}

TemplateParameter readTemplateParameter(SourceTokens tokens)
{
    using Kind = TemplateParameter::Kind;
    const SourceTokens declared = before(tokens, "=");
    const bool isType = hasPhrase(declared, {"typename"}) || hasPhrase(declared, {"class"});
    return {lastName(declared),
            isType                          ? Kind::Type
            : hasPhrase(declared, {"bool"}) ? Kind::Boolean
                                            : Kind::Integer,
            tokens.size() == declared.size() + 2 ? std::string(tokens.back().text) : ""};
}

class KernelReader {
public:
    KernelReader(std::span<const SourcePiece> pieces, bool isOpenCl) : m_pieces(pieces), m_isOpenCl(isOpenCl) {}

    std::optional<KernelSignature> read(const SourcePiece& piece) const
    {
        const SourceTokens tokens = piece.tokens;
        const SourceTokens head = before(tokens, "{");
        const bool isKernel = hasPhrase(head, {"__global__"}) || hasPhrase(head, {"__kernel"}) ||
                              (m_isOpenCl && hasPhrase(before(head, "void"), {"kernel"}));
        // The parameters are in the last brackets that belong to no attribute.
        std::size_t open = 0;
        for (std::size_t i = 1; i < head.size(); ++i) {
            if (head[i] != "(")
                continue;
            open = head[i - 1].isName() && !head[i - 1].text.starts_with("__") ? i : open;
            i += enclosed(head.subspan(i)).size();
        }
        if (!isKernel || open == 0 || head.size() == tokens.size() || !piece.directive().empty())
            return std::nullopt;

        KernelSignature kernel{.name = std::string(head[open - 1].text), .body = tokens.subspan(head.size())};
        for (const std::string_view scope : piece.scopes)
            kernel.qualifiedName += scope.empty() ? "" : std::string(scope) + "::";
        kernel.qualifiedName += kernel.name;
        if (head[0] == "template") {
            for (const SourceTokens parameter : splitAtCommas(enclosed(head.subspan(1), angleStep)))
                kernel.templateParameters.push_back(readTemplateParameter(parameter));
        }
        for (const SourceTokens parameter : splitAtCommas(enclosed(head.subspan(open)))) {
            if (parameter.size() > 1 || (!parameter.empty() && parameter[0] != "void"))
                kernel.parameters.push_back(readParameter(before(parameter, "="), kernel));
        }
        return kernel;
    }

private:
    KernelParameter readParameter(SourceTokens tokens, const KernelSignature& kernel) const
    {
        const SourceTokens declared = before(tokens, "[");
        KernelParameter parameter{.name = lastName(declared)};
        const SourceTokens type = declared.size() > 1 ? before(declared, parameter.name) : declared;
        parameter.type = typeOf(type, 0);
        for (const TemplateParameter& generic : kernel.templateParameters) {
            if (generic.kind == TemplateParameter::Kind::Type && hasPhrase(type, {generic.name}))
                parameter.type = VectorType();
        }

        const SourceTokens pointee = before(tokens, "*");
        const auto says = [pointee](std::string_view word) { return hasPhrase(pointee, {word}); };
        parameter.isLocal = m_isOpenCl && (says("__local") || says("local"));
        if (says("KS_TRACE_BUFFER"))
            parameter.kind = ArgumentKind::Trace;
        else if (pointee.size() < tokens.size() || declared.size() < tokens.size())
            parameter.kind =
                says("const") || says("__constant") ? ArgumentKind::In : useOf(parameter.name, kernel.body);
        return parameter;
    }

    /// Follows a few typedefs, aliases and macros.
    std::optional<VectorType> typeOf(SourceTokens tokens, int depth) const
    {
        const std::string sign = hasPhrase(tokens, {"unsigned"}) ? "u" : "";
        for (const SourceToken& token : tokens) {
            if (const auto type = parseTypeName(sign + std::string(token.text), m_isOpenCl))
                return type;
        }
        if (!sign.empty())
            return VectorType{ElementType::U32};
        for (const SourceToken& token : tokens) {
            const auto alias = std::ranges::find(m_pieces, token.text, &SourcePiece::name);
            if (depth > 2 || alias == m_pieces.end() || alias->tokens.size() > 8 || hasPhrase(alias->tokens, {"{"}))
                continue;
            if (const auto type = typeOf(alias->tokens, depth + 1))
                return type;
        }
        return std::nullopt;
    }

    std::span<const SourcePiece> m_pieces;
    bool m_isOpenCl;
};

} // namespace

std::vector<KernelSignature> findKernels(std::span<const SourcePiece> pieces, bool isOpenCl)
{
    const KernelReader reader(pieces, isOpenCl);
    std::vector<KernelSignature> kernels;
    for (const SourcePiece& piece : pieces) {
        if (auto kernel = reader.read(piece))
            kernels.push_back(*std::move(kernel));
    }
    return kernels;
}

bool hasPhrase(SourceTokens tokens, std::initializer_list<std::string_view> words)
{
    return !std::ranges::search(tokens, words, {}, &SourceToken::text).empty();
}

} // namespace ks
