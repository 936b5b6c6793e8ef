#include "app/cli/text_table.h"

#include <algorithm>
#include <ostream>

namespace ks::cli {
namespace {

std::size_t widthOf(std::string_view utf8)
{
    return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

} // namespace

std::string printable(std::string_view text)
{
    std::string shown(text);
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return shown;
}

TextTable::TextTable(std::vector<std::string> headings) : m_headings(std::move(headings))
{
    for (std::string& heading : m_headings) {
        m_alignsRight.push_back(heading.starts_with('>'));
        heading.erase(0, m_alignsRight.back() ? 1 : 0);
    }
}

void TextTable::add(std::vector<std::string> cells)
{
    cells.resize(m_headings.size());
    m_rows.push_back(std::move(cells));
}

void TextTable::print(std::ostream& out) const
{
    std::vector<std::size_t> widths(m_headings.size());
    for (const auto& row : m_rows)
        for (std::size_t i = 0; i < row.size(); ++i)
            if (!row[i].empty())
                widths[i] = std::max({widths[i], widthOf(row[i]), widthOf(m_headings[i])});

    const auto printRow = [&](const std::vector<std::string>& cells) {
        std::string line;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (widths[i] == 0)
                continue;
            const std::string padding(widths[i] - widthOf(cells[i]), ' ');
            line += (m_alignsRight[i] ? padding + cells[i] : cells[i] + padding) + "  ";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        if (!line.empty())
            out << printable(line) << '\n';
    };
    printRow(m_headings);
    std::ranges::for_each(m_rows, printRow);
}

} // namespace ks::cli
