#include "core/expr/node.h"

#include <fmt/core.h>

namespace ks {
namespace {

// These keep every recursion over nodes within the stack, and every evaluation short.
constexpr std::size_t heightLimit = 1000;
constexpr std::size_t sizeLimit = 20000;

} // namespace

std::optional<std::string> Node::measure()
{
    height = 1;
    size = 1;
    for (const NodePtr& operand : operands) {
        height = std::max(height, operand->height + 1);
        size += operand->operands.empty() ? 0 : operand->size;
    }
    if (height > heightLimit)
        return fmt::format("the expression passes the limit of {} operations in a chain", heightLimit);
    if (size > sizeLimit)
        return fmt::format("the expression passes the limit of {} operations", sizeLimit);
    return std::nullopt;
}

} // namespace ks
