#include "core/measure/measurement.h"

#include <algorithm>
#include <array>

namespace ks {
namespace {

constexpr std::array<std::string_view, 6> names{"ok", "wrong", "refused", "compile-failed", "crashed", "timed-out"};

} // namespace

std::string_view nameOf(Status status)
{
    return names[static_cast<std::size_t>(status)];
}

std::optional<Status> parseStatus(std::string_view name)
{
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        return std::nullopt;
    return static_cast<Status>(found - names.begin());
}

} // namespace ks
