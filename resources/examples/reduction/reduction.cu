// The macros block_x, items and interleaved are the dimensions of kernel.toml.
#include <cstdint>

__device__ uint64_t warpSum(uint64_t sum)
{
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, distance);
    return sum;
}

// Every thread of the block calls it; thread 0 gets the answer.
__device__ uint64_t blockSum(uint64_t sum)
{
    __shared__ uint64_t warpSums[block_x / 32];
    sum = warpSum(sum);
    if (threadIdx.x % 32 == 0)
        warpSums[threadIdx.x / 32] = sum;
    __syncthreads();
    return warpSum(threadIdx.x < block_x / 32 ? warpSums[threadIdx.x] : 0);
}

__global__ void __launch_bounds__(block_x)
    sum_parts(const uint32_t* __restrict__ values, uint64_t count, uint64_t* __restrict__ parts)
{
    const uint64_t blockStart = uint64_t{blockIdx.x} * block_x * items;
    uint64_t sum = 0;
#pragma unroll
    for (int item = 0; item < items; ++item) {
        const uint64_t i = blockStart + (interleaved ? item * block_x + threadIdx.x : threadIdx.x * items + item);
        sum += i < count ? values[i] : 0;
    }
    sum = blockSum(sum);
    if (threadIdx.x == 0)
        parts[blockIdx.x] = sum;
}

// One block adds up the parts.
__global__ void __launch_bounds__(block_x) sum_total(const uint64_t* parts, uint64_t count, uint64_t* total)
{
    uint64_t sum = 0;
    for (uint64_t i = threadIdx.x; i < count; i += block_x)
        sum += parts[i];
    sum = blockSum(sum);
    if (threadIdx.x == 0)
        *total = sum;
}

// The reference: one thread.
__global__ void sum_serial(const uint32_t* values, uint64_t count, uint64_t* total)
{
    uint64_t sum = 0;
    for (uint64_t i = 0; i < count; ++i)
        sum += values[i];
    *total = sum;
}
