#pragma once

#include "core/base/element_type.h"

namespace ks {

struct VectorType {
    ElementType element = ElementType::F32;
    int lanes = 1; ///< As many as it takes up in memory: OpenCL pads three to four.
};

/// A type of CUDA or OpenCL that is spelt as one word: "float", "uint8_t", "__half2", "ulong4".
std::optional<VectorType> parseTypeName(std::string_view name, bool isOpenCl);

} // namespace ks
