#pragma once

#include "core/base/installation.h"
#include "tests/support/fixtures.h"

namespace ks::test {

/// A small CUDA kernel whose shared memory is a dimension. `idle` reaches its source but not its binary, and no GPU
/// takes its largest block.
inline std::filesystem::path writeStagedKernel(const Scratch& folder)
{
    folder.write("staged/staged.cu", R"(
#if BROKEN
#error broken on purpose
#endif
static_assert(idle >= 0);
__global__ void staged(float* out)
{
    __shared__ float stage[floats];
    stage[threadIdx.x] = out[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = stage[(int)out[0]];
})");
    return folder.write("staged/kernel.toml", R"(
kernel = { name = "staged", source = "staged.cu" }
constants = { dynamic = 0, broken = 0 }
defines = { BROKEN = "broken" }
dims.block_x.values = [128, 256, 2048]
dims.floats.values = [256, 10240]
dims.idle.values = [0, 1]
bench = { grid_x = 864, shared_bytes = "dynamic", args = [{ kind = "inout_f32", len = 2048 }] }
)");
}

} // namespace ks::test

#define SKIP_WITHOUT_NVRTC()                                                                                           \
    if (!std::filesystem::exists(ks::programPath("kscope-cuda")))                                                      \
    QSKIP("built without the CUDA Toolkit")
