#include "core/spec/source_types.h"

#include <map>

namespace ks {

std::optional<VectorType> parseTypeName(std::string_view name, bool isOpenCl)
{
    using enum ElementType;
    // clang-format off
    static const std::map<std::string_view, ElementType> types{
        {"char", I8}, {"uchar", U8}, {"int8_t", I8}, {"uint8_t", U8}, {"bool", U8},
        {"short", I16}, {"ushort", U16}, {"int16_t", I16}, {"uint16_t", U16},
        {"int", I32}, {"uint", U32}, {"int32_t", I32}, {"uint32_t", U32},
        {"long", I64}, {"ulong", U64}, {"int64_t", I64}, {"uint64_t", U64}, {"ptrdiff_t", I64}, {"size_t", U64},
        {"__nv_fp8_e4m3", F8E4M3}, {"__nv_fp8_e5m2", F8E5M2},
        {"half", F16}, {"__half", F16}, {"nv_bfloat16", BF16}, {"__nv_bfloat16", BF16}, {"float", F32}, {"double", F64},
    };
    // clang-format on
    for (const int lanes : {1, 2, 3, 4, 8, 16}) {
        const std::string ending = lanes == 1 ? "" : std::to_string(lanes);
        const auto type = types.find(name.substr(0, name.size() - ending.size()));
        if (name.ends_with(ending) && type != types.end())
            return VectorType{type->second, lanes == 3 && isOpenCl ? 4 : lanes};
    }
    return std::nullopt;
}

} // namespace ks
