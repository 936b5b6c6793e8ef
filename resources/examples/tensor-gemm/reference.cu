#include <cuda_fp16.h>

// One thread an element. The grid covers C exactly.
__global__ void gemm_naive(const half* A, const half* B, float* C, int N, int K)
{
    const size_t row = blockIdx.y * blockDim.y + threadIdx.y;
    const size_t column = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (size_t k = 0; k < K; ++k)
        sum += __half2float(A[row * K + k]) * __half2float(B[k * N + column]);
    C[row * N + column] = sum;
}
