// logits = state times weights, which hold one column of `hidden` floats after another, a column for each word.
// The macros planes, vec and unrolling are the dimensions of kernel.toml.
#include <kernelscope/portable.h>
#include <kernelscope/tile.h>

// Its alignment lets the compiler read it in one load.
typedef struct __attribute__((aligned(4 * vec))) Pack {
    float at[vec];
} Pack;

__global__ void project(KS_GLOBAL const float* __restrict__ weights, KS_GLOBAL const float* __restrict__ state,
                        KS_GLOBAL float* __restrict__ logits, int words, int hidden, KS_TRACE_BUFFER trace)
{
    // Taking the tile from blockIdx.x alone would lose half of the words once the grid spills.
    const ks_tile tile = ks_my_tile();
    KS_TRACE(trace, tile);
    const int firstWord = tile.index[0] * COLUMNS;

    float sums[COLUMNS] = {0};
#pragma unroll unrolling
    for (int k = ks_lane() * vec; k < hidden; k += 32 * vec) {
        const Pack inputs = *(KS_GLOBAL const Pack*)(state + k);
#pragma unroll
        for (int column = 0; column < COLUMNS; ++column) {
            // A word past the end reads the last one's column, and is not stored.
            const size_t word = min(firstWord + column, words - 1);
            const Pack factors = *(KS_GLOBAL const Pack*)(weights + word * hidden + k);
#pragma unroll
            for (int i = 0; i < vec; ++i)
                sums[column] += inputs.at[i] * factors.at[i];
        }
    }

    // Lane 0 gathers its plane's sums. OpenCL has no shuffles, so there they pass through local memory.
#ifdef __OPENCL_VERSION__
    __shared__ float laneSums[COLUMNS][32 * planes];
    for (int column = 0; column < COLUMNS; ++column)
        laneSums[column][ks_unit()] = sums[column];
    __syncthreads();
#endif
#pragma unroll
    for (int column = 0; column < COLUMNS; ++column) {
#ifdef __OPENCL_VERSION__
        for (int lane = 1; ks_lane() == 0 && lane < 32; ++lane)
            sums[column] += laneSums[column][ks_unit() + lane];
#else
        for (int distance = 16; distance > 0; distance /= 2)
            sums[column] += __shfl_down_sync(0xffffffff, sums[column], distance);
#endif
        if (ks_lane() == 0 && firstWord + column < words)
            logits[firstWord + column] = sums[column];
    }
}

// The reference: one thread a word.
__global__ void project_naive(KS_GLOBAL const float* weights, KS_GLOBAL const float* state, KS_GLOBAL float* logits,
                              int words, int hidden, KS_TRACE_BUFFER trace)
{
    const size_t word = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (word >= words)
        return;
    float sum = 0;
    for (int k = 0; k < hidden; ++k)
        sum += state[k] * weights[word * hidden + k];
    logits[word] = sum;
}
