#include "core/spec/starter_macros.h"
#include "core/spec/starter_signature.h"

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const ks::SourceOutline outline = ks::outlineSource({reinterpret_cast<const char*>(data), size});
    ks::findKernels(outline.pieces, size % 2 == 0);
    ks::findMacros(outline.pieces);
    return 0;
}
