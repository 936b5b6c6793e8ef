#include "cuda/standard_headers.h"

#include <fmt/core.h>

namespace ks::cuda {
namespace {

// The types are those of the toolkit's <cuda/std/cstdint>, so that a source may include both.
constexpr std::string_view integers = R"(
#include <cuda/std/cstdint>
namespace std {
using ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t;
using ::intptr_t, ::uintptr_t, ::intmax_t, ::uintmax_t, ::size_t;
}
)";

constexpr std::string_view sizes = R"(
namespace std {
using ::size_t, ::ptrdiff_t;
}
)";

constexpr std::string_view mathematics = R"(
#ifndef INFINITY
#define INFINITY __int_as_float(0x7f800000)
#endif
#ifndef NAN
#define NAN __int_as_float(0x7fffffff)
#endif
#ifndef M_PI
#define M_PI 3.14159265358979323846
#endif
)";

constexpr std::string_view floatLimits = R"(
#define FLT_MAX 0x1.fffffep127f
#define FLT_MIN 0x1p-126f
#define FLT_EPSILON 0x1p-23f
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_MIN 0x1p-1022
#define DBL_EPSILON 0x1p-52
)";

/// Like the standard one, it acts each time that it is included.
constexpr std::string_view assertions = R"(
#ifdef NDEBUG
#undef assert
#define assert(...) ((void)0)
#endif
)";

/// Makes a header of the toolkit's C++ library answer to the name std.
std::string fromToolkit(std::string_view name)
{
    return fmt::format("#include <cuda/std/{}>\nnamespace std {{ using namespace ::cuda::std; }}\n", name);
}

} // namespace

std::vector<NamedText> standardHeaders()
{
    std::vector<NamedText> headers;
    const auto addFromC = [&](std::string_view name, std::string_view text) {
        headers.push_back({fmt::format("c{}", name), fmt::format("#pragma once\n{}", text)});
        headers.push_back({fmt::format("{}.h", name), fmt::format("#include <c{}>\n", name)});
    };
    addFromC("stdint", integers);
    addFromC("stddef", sizes);
    addFromC("math", mathematics);
    addFromC("float", floatLimits);
    addFromC("limits", "#include <cuda/std/climits>\n");
    for (const char* builtIn : {"stdio", "stdlib", "string"})
        addFromC(builtIn, "");
    for (const char* name : {"cassert", "assert.h"})
        headers.push_back({name, std::string(assertions)});
    for (const char* name : {"type_traits", "limits", "utility", "array"})
        headers.push_back({name, fromToolkit(name)});
    return headers;
}

} // namespace ks::cuda
