// Doubles an M x N matrix, one tile a cube (thread block). The macros edge and group are the dimensions of kernel.toml.
#include <kernelscope/portable.h>
#include <kernelscope/tile.h>

__global__ void scale(KS_GLOBAL const float* source, KS_GLOBAL float* scaled, int M, int N, KS_TRACE_BUFFER trace)
{
    const int tiles_M = (M + edge - 1) / edge;
    const int tiles_N = (N + edge - 1) / edge;
    const int cube = ks_cube();

    // The fault: the last group has fewer than `group` rows unless `group` divides tiles_M.
    const int index_M = cube / (group * tiles_N) * group + cube % group;
    const int index_N = cube % (group * tiles_N) / group;
    if (index_M >= tiles_M)
        return;
    KS_TRACE_AT(trace, index_M, index_N, 0);

    for (int cell = ks_lane(); cell < edge * edge; cell += ks_lanes()) {
        const int row = index_M * edge + cell / edge;
        const int column = index_N * edge + cell % edge;
        if (row < M && column < N)
            scaled[(size_t)row * N + column] = 2 * source[(size_t)row * N + column];
    }
}

// The reference: one thread an element.
__global__ void scale_naive(KS_GLOBAL const float* source, KS_GLOBAL float* scaled, int M, int N, KS_TRACE_BUFFER trace)
{
    const size_t cell = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (cell < (size_t)M * N)
        scaled[cell] = 2 * source[cell];
}
