#include "core/spec/t1_spec.h"
#include "core/spec/toml_writer.h"

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    try {
        ks::t1AsToml(ks::parseT1Spec({reinterpret_cast<const char*>(data), size}), {});
    } catch (const ks::Error&) {
        return 0;
    }
    return 0;
}
