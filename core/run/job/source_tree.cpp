#include "core/run/job/source_tree.h"

#include "core/base/installation.h"
#include "core/tile/kernel_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace ks {
namespace fs = std::filesystem;
namespace {

Language languageOf(const fs::path& source, const KernelSpec& spec)
{
    const fs::path ending = source.extension();
    if (ending == ".ptx")
        return Language::Ptx;
    if (spec.language.empty() && ending != ".cu" && ending != ".cl") {
        throw Error(fmt::format(R"(the source '{}' does not end in .cu, .cl or .ptx; state language = "cuda" or )"
                                R"("opencl" in [kernel])",
                                source.filename().string()),
                    {spec.file});
    }
    const bool isOpenCl = spec.language.empty() ? ending == ".cl" : spec.language == "opencl";
    return isOpenCl ? Language::OpenCl : Language::Cuda;
}

fs::path resolved(const fs::path& path)
{
    std::error_code problem;
    const fs::path canonical = fs::weakly_canonical(fs::absolute(path), problem);
    return problem ? path : canonical;
}

fs::path ownHeaderFolder()
{
    return resolved(resourceFolder() / "include");
}

/// The name that a kernel includes one of our headers by; nothing for any other file.
std::optional<std::string> ownHeaderName(const fs::path& path)
{
    const fs::path name = path.lexically_relative(ownHeaderFolder());
    return name.empty() || *name.begin() == ".." ? std::nullopt : std::optional(name.string());
}

/// The CUDA worker asks for a kernel's parameter types in C++14, and many T1 files name an older standard.
std::string withUsableStandard(const std::string& option)
{
    return option.ends_with("-std=c++11") || option.ends_with("-std=c++03") ? "-std=c++14" : option;
}

bool pastes(const SourcePiece& piece)
{
    return std::ranges::count(piece.tokens, "##", &SourceToken::text) > 0;
}

/// Whether it may give meaning to names that we cannot list, and so bears on every kernel.
bool bearsOnAll(const SourcePiece& piece)
{
    const std::string_view directive = piece.directive();
    return piece.name.empty() && (directive.empty() || directive == "define" || directive == "include");
}

template <typename Item>
std::size_t positionOrAdd(std::vector<Item>& items, const Item& item)
{
    const std::size_t position = std::ranges::find(items, item) - items.begin();
    if (position == items.size())
        items.push_back(item);
    return position;
}

} // namespace

std::optional<fs::path> sourceFor(std::string_view backEnd, std::span<const fs::path> sources, const KernelSpec& spec)
{
    for (const fs::path& source : sources) {
        if (backEnd == (languageOf(source, spec) == Language::OpenCl ? "opencl" : "cuda"))
            return source;
    }
    return std::nullopt;
}

SourceTree::SourceTree(const fs::path& source, const KernelSpec& spec, FileSnapshot& snapshot)
    : m_unit{.language = languageOf(source, spec), .capability = spec.needsCapability}, m_paths{resolved(source)}
{
    takeOptions(spec);
    const fs::path specFolder = resolved(spec.file).parent_path();
    // Scanning a file adds its headers to the paths.
    for (std::size_t file = 0; file < m_paths.size(); ++file) {
        const fs::path& path = m_paths[file];
        const std::string name = ownHeaderName(path).value_or(path.lexically_relative(specFolder));
        m_unit.files.push_back({name, snapshot.source(path)});
        if (m_unit.language != Language::Ptx)
            scan(file);
    }
    for (const fs::path& folder : m_includeFolders)
        positionOrAdd(m_unit.searchedFolders, folder.string());
}

/// A folder given as -I is searched here like any other, so that its headers travel and are hashed.
void SourceTree::takeOptions(const KernelSpec& spec)
{
    m_includeFolders = spec.includeFolders;
    for (auto option = spec.options.begin(); option != spec.options.end(); ++option) {
        if (*option == "-I" && option + 1 != spec.options.end())
            m_includeFolders.push_back(spec.file.parent_path() / *++option);
        else if (option->starts_with("-I"))
            m_includeFolders.push_back(spec.file.parent_path() / option->substr(2));
        else
            m_unit.options.push_back(withUsableStandard(*option));
    }
    std::ranges::transform(m_includeFolders, m_includeFolders.begin(), resolved);
    m_includeFolders.push_back(ownHeaderFolder());
}

void SourceTree::scan(std::size_t file)
{
    answerHasInclude(file);
    SourceOutline outline = outlineSource(m_unit.files[file].text.bytes());
    for (const SourcePiece& piece : outline.pieces) {
        if (piece.directive() == "include" && piece.tokens.size() > 2)
            followInclude(file, piece);
    }
    if (ownHeaderName(m_paths[file]))
        return;
    m_isReliable &= outline.isReliable;
    for (SourcePiece& piece : outline.pieces) {
        m_names.insert(piece.reads.begin(), piece.reads.end());
        if (piece.directive() == "undef" && piece.tokens.size() > 2)
            m_undefined.insert(piece.tokens[2].text);
        m_pastesNames |= pastes(piece);
        m_pieces.push_back(std::move(piece));
    }
}

/// The compiler sees no folder of the user's, so it would answer no for each of their headers.
void SourceTree::answerHasInclude(std::size_t file)
{
    constexpr std::string_view question = "__has_include";
    const std::string_view text = m_unit.files[file].text.bytes();
    if (text.find(question) == std::string_view::npos)
        return;
    std::string answered(text);
    const std::vector<SourceToken> tokens = tokenizeSource(text);
    for (auto token = tokens.begin(); tokens.end() - token > 3; ++token) {
        if (*token != question || token[1] != "(")
            continue;
        const auto end = std::ranges::find(token + 2, tokens.end(), ")", &SourceToken::text);
        if (end == tokens.end() || end == token + 2 || end->line != token->line)
            continue;
        if (findHeader(file, {token[2].text.begin(), end[-1].text.end()})) {
            const auto length = static_cast<std::size_t>(end->text.end() - token->text.begin());
            answered.replace(token->text.begin() - text.begin(), length, fmt::format("{:^{}}", 1, length));
        }
    }
    m_unit.files[file].text = Blob(std::move(answered));
}

std::optional<fs::path> SourceTree::findHeader(std::size_t file, std::string_view operand)
{
    if (operand.size() < 3 || operand.find_first_of("\"<") != 0)
        return std::nullopt;
    const std::string_view name = operand.substr(1, operand.size() - 2);
    const bool isQuoted = operand[0] == '"';
    const fs::path ownFolder = m_paths[file].parent_path();

    std::vector<fs::path> folders = m_includeFolders;
    if (isQuoted)
        folders.insert(folders.begin(), ownFolder);
    for (const fs::path& folder : folders) {
        if (std::error_code problem; fs::is_regular_file(folder / name, problem))
            return resolved(folder / name);
    }
    if (isQuoted) {
        positionOrAdd(m_unit.searchedFolders, ownFolder.string());
        positionOrAdd(m_missingPaths, ownFolder / name);
    }
    return std::nullopt;
}

void SourceTree::followInclude(std::size_t file, const SourcePiece& directive)
{
    const std::string_view operand = directive.tokens[2].text;
    if (const auto header = findHeader(file, operand))
        m_unit.files[file].includes.push_back({directive.tokens[0].line, positionOrAdd(m_paths, *header)});
    else if (operand.size() > 2 && operand.starts_with('<') && !directive.isConditional)
        positionOrAdd(m_toolkitHeaders, operand);
}

bool SourceTree::includesTileHeader() const
{
    return std::ranges::count(m_unit.files, tileHeaderName, &SourceFile::name) > 0;
}

bool SourceTree::mentions(std::string_view symbol) const
{
    symbol.remove_prefix(symbol.find_last_of(':') + 1);
    if (m_unit.language == Language::Ptx)
        return m_unit.files.front().text.bytes().find(symbol) != symbol.npos;
    return m_names.contains(symbol);
}

std::optional<NameSet> SourceTree::namesReachedFrom(std::string_view entry) const
{
    std::unordered_multimap<std::string_view, const SourcePiece*> piecesByName;
    std::vector<const SourcePiece*> pending;
    for (const SourcePiece& piece : m_pieces) {
        if (bearsOnAll(piece))
            pending.push_back(&piece);
        else
            piecesByName.emplace(piece.name, &piece);
    }

    NameSet reached;
    const auto reach = [&](std::string_view name) {
        if (!reached.insert(name).second)
            return;
        for (auto [found, end] = piecesByName.equal_range(name); found != end; ++found)
            pending.push_back(found->second);
    };
    for (const SourceToken& token : tokenizeSource(entry)) {
        if (const auto known = m_names.find(token.text); known != m_names.end())
            reach(*known);
    }
    if (!m_isReliable || reached.empty())
        return std::nullopt;

    while (!pending.empty()) {
        const SourcePiece& piece = *pending.back();
        pending.pop_back();
        if (pastes(piece))
            return std::nullopt;
        std::ranges::for_each(piece.reads, reach);
    }
    return reached;
}

} // namespace ks
