#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

/// What a buffer or a scalar argument holds.
enum class ElementType { I8, U8, I16, U16, I32, U32, I64, U64, F8E4M3, F8E5M2, F16, BF16, F32, F64 };

/// As a spec writes it: "f32".
std::string_view nameOf(ElementType type);
std::size_t sizeOf(ElementType type);
constexpr bool isFloat(ElementType type)
{
    return type >= ElementType::F8E4M3;
}

std::optional<ElementType> parseElementType(std::string_view name);
std::vector<std::string> elementTypeNames();

} // namespace ks
