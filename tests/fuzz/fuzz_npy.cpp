#include "core/base/error.h"
#include "core/run/job/data_file.h"

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    try {
        ks::parseNpy({reinterpret_cast<const char*>(data), size}, "fuzzed.npy").holds(ks::ElementType::F32);
    } catch (const ks::Error&) {
        return 0;
    }
    return 0;
}
