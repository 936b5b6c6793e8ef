#include "opencl/builtin_declarations.h"

#include "core/base/files.h"
#include "core/measure/words.h"

#include <unordered_set>

namespace ks::opencl {
namespace {

constexpr std::string_view knownDriver = "Portable Computing Language 3.1+debian";
constexpr const char* header = "/usr/share/pocl/include/opencl-c.h";

/// "sin" for `float __ovld __cnfn sin(float);`. Empty unless the line is one whole declaration.
std::string_view functionDeclaredBy(std::string_view line)
{
    const std::string_view head = trimmed(line.substr(0, line.find('(')));
    if (!contains(head, " __ovld ") || !line.ends_with(");"))
        return {};
    return head.substr(head.find_last_of(" *") + 1);
}

} // namespace

std::optional<BuiltinDeclarations> BuiltinDeclarations::of(const DeviceInfo& device)
{
    if (device.driver != knownDriver || !std::filesystem::exists(header))
        return std::nullopt;
    BuiltinDeclarations declarations;
    std::vector<Piece>& pieces = declarations.m_pieces;
    pieces.push_back({.text = "#undef _OPENCL_H_\n"});
    const std::string text = readFile(header, 16 * mebibyte);
    for (const std::string_view line : linesOf(text)) {
        if (line.starts_with("#include"))
            continue; // The driver has read that file by then.
        if (const std::string_view function = functionDeclaredBy(line); function != pieces.back().function)
            pieces.push_back({std::string(function), {}});
        pieces.back().text.append(line) += '\n';
    }
    return declarations;
}

std::string BuiltinDeclarations::namedIn(std::string_view source) const
{
    const std::vector<std::string_view> words = wordsOf(source);
    const std::unordered_set<std::string_view> named(words.begin(), words.end());
    std::string text;
    for (const Piece& piece : m_pieces) {
        if (piece.function.empty() || named.contains(piece.function))
            text += piece.text;
    }
    return text;
}

} // namespace ks::opencl
