#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace ks::cli {

/// Text from a user's file with its control characters as spaces, so that it stays on one line of a terminal.
std::string printable(std::string_view text);

/// Rows of cells, printed in aligned columns.
class TextTable {
public:
    /// A heading that starts with '>' aligns its column to the right. With only empty headings there is no heading row.
    explicit TextTable(std::vector<std::string> headings);

    void add(std::vector<std::string> cells);
    /// A column whose cells are all empty is left out.
    void print(std::ostream& out) const;

private:
    std::vector<std::string> m_headings;
    std::vector<bool> m_alignsRight;
    std::vector<std::vector<std::string>> m_rows;
};

} // namespace ks::cli
