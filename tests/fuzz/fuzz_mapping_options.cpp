#include "core/base/error.h"
#include "core/mapping/mapping_file.h"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    ks::MappingFile mapping;
    try {
        mapping = ks::decodeMapping({reinterpret_cast<const char*>(data), size});
    } catch (const ks::Error&) {
        return 0;
    }
    if (ks::decodeMapping(ks::encodeMapping(mapping)) != mapping)
        std::abort();
    return 0;
}
