#include "tests/stand_ins/kernels.h"

#include "tests/stand_ins/scenario.h"

#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdio>

namespace ks::stand_in {

CUresult pretendToRun(const KernelRun& run, std::span<const std::span<char>> poisoned)
{
    const auto is = [&](const char* word) { return run.name.find(word) != std::string::npos; };
    auto* const output = std::bit_cast<float*>(run.arguments.empty() ? 0 : run.arguments[0]);
    if (run.isProbe()) {
        static int probes = 0;
        const bool low = scenarioHas("throttled") || (scenarioHas("hot-start") && ++probes <= 12);
        output[run.arguments[1]] = ratedKilohertz * (low ? 400.0F : 1000.0F);
        return CUDA_SUCCESS;
    }

    journal("launch " + run.name);
    if (is("wild"))
        return CUDA_ERROR_ILLEGAL_ADDRESS;
    while (is("hang"))
        pause();
    static int launchesOfOnce = 0;
    if (is("once") && ++launchesOfOnce > 1)
        return CUDA_SUCCESS;
    if (is("square")) {
        journal("found " + std::to_string(*output));
        *output *= *output;
    }
    if (is("chatter"))
        std::printf("hello from the device %s", std::string(100'000, '.').c_str());
    for (const std::span<char> bytes : poisoned)
        std::fill_n(bytes.data(), bytes.size() - (is("lazy") ? 4 : 0) + (is("overrun") ? 4 : 0), 0x3c);
    return CUDA_SUCCESS;
}

} // namespace ks::stand_in
