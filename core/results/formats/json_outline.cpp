#include "core/results/formats/json_outline.h"

#include "core/results/formats/run_file.h"

#include <map>

namespace ks {
namespace {

constexpr std::string_view blanks = " \t\r\n";

/// Steps from one bracket or whole string to the next.
class Outline {
public:
    explicit Outline(std::string_view json) : m_json(json) {}

    /// Empty at the end.
    std::string_view next()
    {
        for (; m_position < m_json.size(); ++m_position) {
            const std::size_t start = m_position;
            const char c = m_json[start];
            if (c == '{' || c == '[')
                ++m_depth;
            else if (c == '}' || c == ']')
                --m_depth;
            else if (c != '"' || !skipToClosingQuote())
                continue;
            return m_json.substr(start, ++m_position - start);
        }
        return {};
    }

    /// Both as they are after the last step.
    std::ptrdiff_t depth() const { return m_depth; }
    std::size_t position() const { return m_position; }

    bool isAtTopLevelKey() const
    {
        const std::size_t following = m_json.find_first_not_of(blanks, m_position);
        return m_depth == 1 && following != m_json.npos && m_json[following] == ':';
    }

private:
    bool skipToClosingQuote()
    {
        for (++m_position; m_position < m_json.size() && m_json[m_position] != '"'; ++m_position)
            m_position += m_json[m_position] == '\\' ? 1 : 0;
        return m_position < m_json.size();
    }

    std::string_view m_json;
    std::size_t m_position = 0;
    std::ptrdiff_t m_depth = 0;
};

std::string_view unquoted(std::string_view token)
{
    return token.starts_with('"') ? token.substr(1, token.size() - 2) : std::string_view();
}

} // namespace

std::optional<RecordingFormat> formatOf(std::string_view json)
{
    static const std::map<std::string_view, RecordingFormat> formatByKey{
        {"tune_params_keys", RecordingFormat::KernelTuner},
        {"cache", RecordingFormat::KernelTuner},
        {"results", RecordingFormat::T4},
        {"Results", RecordingFormat::Ktt},
        {"candidates", RecordingFormat::Launchbound}};
    const std::size_t start = json.find_first_not_of(blanks);
    if (start == json.npos || json[start] != '{')
        return std::nullopt;

    Outline outline(json);
    for (std::string_view token = outline.next(); !token.empty(); token = outline.next()) {
        if (!outline.isAtTopLevelKey())
            continue;
        if (const auto found = formatByKey.find(unquoted(token)); found != formatByKey.end())
            return found->second;
        if (unquoted(token) == "format" && unquoted(outline.next()) == runFileFormat)
            return RecordingFormat::RunFile;
    }
    return std::nullopt;
}

bool isCutShort(std::string_view json)
{
    Outline outline(json);
    while (!outline.next().empty()) {
    }
    return outline.depth() > 0;
}

std::optional<std::size_t> wholeEntriesEnd(std::string_view json)
{
    constexpr int depthOfEntries = 2;
    Outline outline(json);
    bool isInCache = false;
    std::optional<std::size_t> end;
    for (std::string_view token = outline.next(); !token.empty(); token = outline.next()) {
        if (outline.isAtTopLevelKey())
            isInCache = unquoted(token) == "cache";
        else if (isInCache && outline.depth() == depthOfEntries && !token.starts_with('"'))
            end = outline.position();
    }
    if (!end || !isInCache || outline.depth() < depthOfEntries)
        return std::nullopt;

    const std::size_t dropped = json.find_first_not_of(", \t\r\n", *end);
    const bool dropsSeveralLines = json.find('\n', dropped) < json.find_last_not_of(blanks);
    return dropsSeveralLines ? std::nullopt : end;
}

} // namespace ks
