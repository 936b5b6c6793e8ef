#include "core/measure/source_text.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/measure/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

constexpr std::size_t longestJoinedSource = 64 * mebibyte;

/// A preprocessor line; `name` is empty for any other.
struct Directive {
    std::string_view name;
    std::string_view operand; ///< A word, or a header's name with its quotes or brackets.
    std::string_view rest;
};

Directive directiveOf(std::string_view line)
{
    line = trimmed(line);
    if (!line.starts_with('#'))
        return {};
    line = trimmed(line.substr(1));
    const std::string_view name = leadingWord(line);
    line = trimmed(line.substr(name.size()));
    std::string_view operand = leadingWord(line);
    if (line.starts_with('<') || line.starts_with('"'))
        operand = line.substr(0, line.find(line[0] == '<' ? '>' : '"', 1) + 1);
    return {name, operand, line.substr(operand.size())};
}

std::string lineMark(std::size_t line, const SourceFile& file)
{
    std::string name;
    for (const char letter : file.name) {
        if (letter == '"' || letter == '\\')
            name += '\\';
        name += letter == '\n' || letter == '\r' ? ' ' : letter;
    }
    return fmt::format("#line {} \"{}\"\n", line, name);
}

/// As text and not as -D, which would reach the compiler's built-in header too.
std::string definitionOf(const Macro& macro)
{
    return fmt::format("#undef {0}\n#define {0} {1}\n", macro.name, macro.value);
}

std::string definitions(const CompileUnit& unit)
{
    std::string text;
    for (const Macro& macro : unit.macros)
        text += definitionOf(macro);
    return text;
}

std::optional<std::size_t> includedAt(const SourceFile& file, std::size_t line)
{
    const auto found = std::ranges::find(file.includes, static_cast<int>(line), &Include::line);
    return found == file.includes.end() ? std::nullopt : std::optional(found->file);
}

std::string headerName(std::size_t index)
{
    return fmt::format("kscope_header_{}", index);
}

/// Each directive is replaced by one line, so numbers hold even where #if or a comment skips it.
std::string redirected(const CompileUnit& unit, const SourceFile& file, std::vector<NamedText>& sources)
{
    std::string text = lineMark(1, file);
    std::size_t number = 0;
    for (const std::string_view line : linesOf(file.text.bytes())) {
        const Directive directive = directiveOf(line);
        std::optional<std::size_t> header = includedAt(file, ++number);
        const bool namesHeader = directive.name == "include" && directive.operand.find_first_of("<\"") == 0;
        if (!header && namesHeader && !unit.macros.empty()) {
            header = sources.size();
            sources.push_back(
                {headerName(*header), hiddenFromMacros(unit.macros, fmt::format("{}#include {}", lineMark(number, file),
                                                                                directive.operand))});
        }
        text += header ? fmt::format("#include \"{}\"{}", headerName(*header), directive.rest) : line;
        text += '\n';
    }
    return text;
}

void appendInPlace(const CompileUnit& unit, std::vector<std::size_t>& open, std::string& text)
{
    if (text.size() > longestJoinedSource)
        throw Error(
            fmt::format("with its headers the source passes the limit of {}", formatBytes(longestJoinedSource)));
    const std::string guard = fmt::format("KSCOPE_ONCE_{}", open.back());
    const SourceFile& file = unit.files.at(open.back());
    text += fmt::format("#ifndef {}\n{}", guard, lineMark(1, file));
    std::size_t number = 0;
    bool shifted = false;
    for (const std::string_view line : linesOf(file.text.bytes())) {
        const Directive directive = directiveOf(line);
        const std::optional<std::size_t> header = includedAt(file, ++number);
        if (header && std::ranges::count(open, *header) == 0) {
            open.push_back(*header);
            appendInPlace(unit, open, text);
            open.pop_back();
            text += lineMark(number, file);
            shifted = true;
        }
        if (directive.name == "pragma" && directive.operand == "once")
            text += fmt::format("#define {} {}", guard, directive.rest);
        else
            text += header ? directive.rest : line;
        text += '\n';
        // The branch that just ended may have been skipped, and the marks in it.
        if (shifted && (directive.name == "endif" || directive.name == "else" || directive.name == "elif"))
            text += lineMark(number + 1, file);
    }
    text += "\n#endif\n";
}

/// What follows any blanks and comments. A comment that goes on past the line sets `isInComment`.
std::string_view codeOf(std::string_view line, bool& isInComment)
{
    for (line = trimmed(line); isInComment || line.starts_with("/*");) {
        const std::size_t end = line.find("*/", isInComment ? 0 : 2);
        isInComment = end == std::string_view::npos;
        if (isInComment)
            return {};
        line = trimmed(line.substr(end + 2));
    }
    return line.starts_with("//") && !line.ends_with('\\') ? std::string_view() : line;
}

/// False once it meets anything else.
bool collectLeadingIncludes(const CompileUnit& unit, std::size_t index, std::vector<bool>& isSeen, std::string& text)
{
    isSeen[index] = true;
    const SourceFile& file = unit.files[index];
    bool isInComment = false;
    std::size_t number = 0;
    for (const std::string_view line : linesOf(file.text.bytes())) {
        const std::optional<std::size_t> header = includedAt(file, ++number);
        const std::string_view code = codeOf(line, isInComment);
        if (code.empty())
            continue;
        const Directive directive = directiveOf(code);
        if (header) {
            if (!isSeen[*header] && !collectLeadingIncludes(unit, *header, isSeen, text))
                return false;
        } else if (directive.name == "include" && directive.operand.starts_with('<')) {
            text += fmt::format("#include {}\n", directive.operand);
        } else if (directive.name != "pragma" || directive.operand != "once") {
            return false;
        }
        if (!codeOf(directive.rest, isInComment).empty())
            return false;
    }
    return true;
}

/// The user's line that a message names, as in "a.cu(12): error" or "a.cl:12:5:".
std::string_view lineNamedBy(std::string_view message, const CompileUnit& unit)
{
    for (const SourceFile& file : unit.files) {
        for (const char separator : {'(', ':'}) {
            const std::size_t at = message.find(file.name + separator);
            if (at == std::string_view::npos || (at > 0 && message[at - 1] != ' '))
                continue;
            const std::vector<std::string_view> lines = linesOf(file.text.bytes());
            const std::uint64_t number = leadingNumber(message.substr(at + file.name.size() + 1));
            if (number >= 1 && number <= lines.size())
                return lines[number - 1];
        }
    }
    return {};
}

} // namespace

std::string hiddenFromMacros(std::span<const Macro> macros, std::string_view text)
{
    std::string before;
    std::string after;
    for (const Macro& macro : macros) {
        if (macro.isHiddenFromHeaders) {
            before += fmt::format("#undef {}\n", macro.name);
            after += definitionOf(macro);
        }
    }
    return fmt::format("{}{}\n{}", before, text, after);
}

std::vector<NamedText> separateSources(const CompileUnit& unit)
{
    std::vector<NamedText> sources(unit.files.size());
    for (std::size_t index = 0; index < unit.files.size(); ++index) {
        std::string text = redirected(unit, unit.files[index], sources);
        sources[index] = {headerName(index), std::move(text)};
    }
    sources.insert(sources.begin(),
                   {unit.files.at(0).name, fmt::format("{}#include \"{}\"\n", definitions(unit), headerName(0))});
    return sources;
}

std::string leadingToolkitIncludes(const CompileUnit& unit)
{
    std::vector<bool> isSeen(unit.files.size());
    std::string text;
    collectLeadingIncludes(unit, 0, isSeen, text);
    return text;
}

std::string joinedSource(const CompileUnit& unit)
{
    std::string text = definitions(unit);
    std::vector<std::size_t> open{0};
    appendInPlace(unit, open, text);
    return text;
}

std::string firstError(std::string_view log, const CompileUnit& unit)
{
    const std::vector<std::string_view> lines = linesOf(trimmed(log));
    if (lines.empty())
        return "the compiler failed and gave no cause";
    const auto found = std::ranges::find_if(lines, [](std::string_view line) {
        return contains(line, "error:") || contains(line, "error ") || contains(line, "fatal ") ||
               contains(line, "Cannot find symbol");
    });
    const std::string_view error = trimmed(found == lines.end() ? lines.front() : *found);

    if (contains(error, "open source file") || contains(error, "file not found"))
        return fmt::format("{}; searched {}", error, fmt::join(unit.searchedFolders, ", "));
    const std::vector<std::string_view> words = wordsOf(lineNamedBy(error, unit));
    std::vector<std::string> macros;
    for (const Macro& macro : unit.macros) {
        if (std::ranges::count(words, macro.name))
            macros.push_back(fmt::format("'{}' is a macro for {}", macro.name, macro.value));
    }
    return macros.empty() ? std::string(error) : fmt::format("{} (on this line, {})", error, fmt::join(macros, ", "));
}

std::string cappedLog(std::string log)
{
    if (log.size() > longestLog)
        log.replace(longestLog, std::string::npos, "\n[the rest is cut]\n");
    return log;
}

} // namespace ks
