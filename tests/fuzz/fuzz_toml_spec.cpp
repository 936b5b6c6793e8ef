#include "core/spec/toml_spec.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    try {
        ks::parseTomlSpec({reinterpret_cast<const char*>(data), size});
    } catch (const ks::Error&) {
        return 0;
    }
    return 0;
}
