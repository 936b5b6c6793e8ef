// The macros tile_0, tile_1, unroll and use_shared_memory are the mapping options that kernel.toml names.
#include <kernelscope/portable.h>

// Along each axis the grid's cubes take the tiles in turn, so a grid of any size covers the matrix.
__global__ void transpose(KS_GLOBAL const float* __restrict__ matrix, KS_GLOBAL float* __restrict__ transposed,
                          int width, int height)
{
#if use_shared_memory
    __shared__ float stage[tile_1][tile_0 + 1];
#define AT(x, y) stage[y][x]
#else
#define AT(x, y) matrix[(size_t)(top + (y)) * width + left + (x)]
#endif

    for (int left = blockIdx.x * tile_0; left < width; left += gridDim.x * tile_0) {
        for (int top = blockIdx.y * tile_1; top < height; top += gridDim.y * tile_1) {
            const int columns = min(tile_0, width - left);
            const int rows = min(tile_1, height - top);
#if use_shared_memory
            __syncthreads();
            for (int y = threadIdx.y; y < rows; y += blockDim.y) {
                for (int x = threadIdx.x; x < columns; x += blockDim.x)
                    stage[y][x] = matrix[(size_t)(top + y) * width + left + x];
            }
            __syncthreads();
#endif
#pragma unroll unroll
            for (int x = threadIdx.y; x < columns; x += blockDim.y) {
                for (int y = threadIdx.x; y < rows; y += blockDim.x)
                    transposed[(size_t)(left + x) * height + top + y] = AT(x, y);
            }
        }
    }
}

// The reference: one thread an element.
__global__ void transpose_naive(KS_GLOBAL const float* matrix, KS_GLOBAL float* transposed, int width, int height)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y;
    if (x < width)
        transposed[(size_t)x * height + y] = matrix[(size_t)y * width + x];
}
