#include "core/base/element_type.h"

#include <algorithm>
#include <array>

namespace ks {
namespace {

constexpr std::array<std::string_view, 14> names{"i8",  "u8",     "i16",    "u16", "i32",  "u32", "i64",
                                                 "u64", "f8e4m3", "f8e5m2", "f16", "bf16", "f32", "f64"};
constexpr std::array<std::size_t, names.size()> sizes{1, 1, 2, 2, 4, 4, 8, 8, 1, 1, 2, 2, 4, 8};

} // namespace

std::string_view nameOf(ElementType type)
{
    return names[static_cast<std::size_t>(type)];
}

std::size_t sizeOf(ElementType type)
{
    return sizes[static_cast<std::size_t>(type)];
}

std::optional<ElementType> parseElementType(std::string_view name)
{
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        return std::nullopt;
    return static_cast<ElementType>(found - names.begin());
}

std::vector<std::string> elementTypeNames()
{
    return {names.begin(), names.end()};
}

} // namespace ks
