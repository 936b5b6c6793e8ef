// Each pixel becomes the mean of itself and RADIUS neighbours in each of four directions.
// The macros block_x, block_y, rows and staged are the dimensions of kernel.toml.
#include <kernelscope/portable.h>

#define STAGE_WIDTH (block_x + 2 * RADIUS)
#define STAGE_HEIGHT (block_y * rows + 2 * RADIUS)

// The image's edge repeats outwards.
__device__ float pixel(KS_GLOBAL const float* image, int x, int y, int width, int height)
{
    return image[(size_t)min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void blur(KS_GLOBAL const float* __restrict__ image, KS_GLOBAL float* __restrict__ blurred, int width,
                     int height)
{
    const int left = blockIdx.x * block_x;
    const int top = blockIdx.y * block_y * rows;

#if staged
    __shared__ float stage[STAGE_HEIGHT][STAGE_WIDTH];
    for (int y = threadIdx.y; y < STAGE_HEIGHT; y += block_y) {
        for (int x = threadIdx.x; x < STAGE_WIDTH; x += block_x)
            stage[y][x] = pixel(image, left + x - RADIUS, top + y - RADIUS, width, height);
    }
    __syncthreads();
#define AT(x, y) stage[(y) + RADIUS][(x) + RADIUS]
#else
#define AT(x, y) pixel(image, left + (x), top + (y), width, height)
#endif

#pragma unroll
    for (int row = 0; row < rows; ++row) {
        const int x = threadIdx.x;
        const int y = threadIdx.y * rows + row;
        float sum = AT(x, y);
#pragma unroll
        for (int step = 1; step <= RADIUS; ++step)
            sum += AT(x - step, y) + AT(x + step, y) + AT(x, y - step) + AT(x, y + step);
        if (left + x < width && top + y < height)
            blurred[(size_t)(top + y) * width + left + x] = sum / (4 * RADIUS + 1);
    }
}

// The reference: one thread a pixel.
__global__ void blur_naive(KS_GLOBAL const float* image, KS_GLOBAL float* blurred, int width, int height)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y;
    if (x >= width)
        return;
    float sum = -pixel(image, x, y, width, height);
    for (int step = -RADIUS; step <= RADIUS; ++step)
        sum += pixel(image, x + step, y, width, height) + pixel(image, x, y + step, width, height);
    blurred[(size_t)y * width + x] = sum / (4 * RADIUS + 1);
}
