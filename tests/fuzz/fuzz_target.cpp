#include "core/target/target.h"

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    try {
        const ks::Target target = ks::parseTarget({reinterpret_cast<const char*>(data), size}, "fuzzed.toml");
        for (const ks::Rule& rule : target.rules)
            target.needsOf(rule);
    } catch (const ks::Error&) {
        return 0;
    }
    return 0;
}
