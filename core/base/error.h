#pragma once

#include <stdexcept>
#include <string>

namespace ks {

/// A place in a user's file. Lines and columns count from 1; 0 means unknown.
struct SourceLocation {
    std::string file;
    int line = 0;
    int column = 0;
};

/// Bad input or a failed operation, worded for the user. what() reads "file:line: cause".
class Error : public std::runtime_error {
public:
    explicit Error(std::string cause, SourceLocation where = {});

    const std::string& cause() const { return m_cause; }
    const SourceLocation& where() const { return m_where; }

private:
    std::string m_cause;
    SourceLocation m_where;
};

} // namespace ks
