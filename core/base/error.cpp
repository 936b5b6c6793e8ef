#include "core/base/error.h"

#include <fmt/core.h>

namespace ks {
namespace {

std::string locate(const std::string& cause, const SourceLocation& where)
{
    if (where.file.empty())
        return cause;
    if (where.line == 0)
        return fmt::format("{}: {}", where.file, cause);
    return fmt::format("{}:{}: {}", where.file, where.line, cause);
}

} // namespace

Error::Error(std::string cause, SourceLocation where)
    : std::runtime_error(locate(cause, where)), m_cause(std::move(cause)), m_where(std::move(where))
{}

} // namespace ks
