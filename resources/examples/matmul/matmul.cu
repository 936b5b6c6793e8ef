// C = A B, all row-major. The macros tm, tn, tk, wm and wn are the dimensions of kernel.toml.
#include <kernelscope/portable.h>
#include <kernelscope/tile.h>

// A plane's 32 lanes stand as 4 rows of 8 and step across its tile, so that neighbours write neighbouring floats.
#define LANE_ROWS 4
#define LANE_COLUMNS 8
#define ROWS_PER_LANE (tm / LANE_ROWS)
#define COLUMNS_PER_LANE (tn / LANE_COLUMNS)

#define CUBE_ROWS (wm * tm)
#define CUBE_COLUMNS (wn * tn)
#define CUBE_THREADS (32 * wm * wn)

__global__ void __launch_bounds__(CUBE_THREADS)
    matmul(KS_GLOBAL const float* __restrict__ A, KS_GLOBAL const float* __restrict__ B,
           KS_GLOBAL float* __restrict__ C, int M, int N, int K, KS_TRACE_BUFFER trace)
{
    // A is staged transposed; its spare column spreads the stores over the banks.
    __shared__ float stagedA[tk][CUBE_ROWS + 1];
    __shared__ float stagedB[tk][CUBE_COLUMNS];

    const ks_tile tile = ks_my_tile();
    KS_TRACE(trace, tile);
    const int cubeRow = tile.index[0] / wm * CUBE_ROWS;
    const int cubeColumn = tile.index[1] / wn * CUBE_COLUMNS;
    const int rowInCube = tile.index[0] % wm * tm + ks_lane() / LANE_COLUMNS;
    const int columnInCube = tile.index[1] % wn * tn + ks_lane() % LANE_COLUMNS;

    float sums[ROWS_PER_LANE][COLUMNS_PER_LANE] = {{0}};
    for (int stageStart = 0; stageStart < K; stageStart += tk) {
        // Masked planes help to load too. What lies past an edge is staged as zero.
        for (int i = ks_unit(); i < CUBE_ROWS * tk; i += CUBE_THREADS) {
            const int row = cubeRow + i / tk;
            const int k = stageStart + i % tk;
            stagedA[i % tk][i / tk] = row < M && k < K ? A[(size_t)row * K + k] : 0.0f;
        }
        for (int i = ks_unit(); i < tk * CUBE_COLUMNS; i += CUBE_THREADS) {
            const int k = stageStart + i / CUBE_COLUMNS;
            const int column = cubeColumn + i % CUBE_COLUMNS;
            stagedB[i / CUBE_COLUMNS][i % CUBE_COLUMNS] = k < K && column < N ? B[(size_t)k * N + column] : 0.0f;
        }
        __syncthreads();

        for (int k = 0; k < tk; ++k) {
#pragma unroll
            for (int i = 0; i < ROWS_PER_LANE; ++i) {
#pragma unroll
                for (int j = 0; j < COLUMNS_PER_LANE; ++j)
                    sums[i][j] += stagedA[k][rowInCube + i * LANE_ROWS] * stagedB[k][columnInCube + j * LANE_COLUMNS];
            }
        }
        __syncthreads();
    }

    // A masked plane's tile lies past an edge, so it stores nothing.
#pragma unroll
    for (int i = 0; i < ROWS_PER_LANE; ++i) {
#pragma unroll
        for (int j = 0; j < COLUMNS_PER_LANE; ++j) {
            const int row = cubeRow + rowInCube + i * LANE_ROWS;
            const int column = cubeColumn + columnInCube + j * LANE_COLUMNS;
            if (row < M && column < N)
                C[(size_t)row * N + column] = sums[i][j];
        }
    }
}

// The reference: one thread an element.
__global__ void matmul_naive(KS_GLOBAL const float* A, KS_GLOBAL const float* B, KS_GLOBAL float* C, int M, int N,
                             int K, KS_TRACE_BUFFER trace)
{
    const size_t element = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const size_t row = element / N;
    const size_t column = element % N;
    if (row >= M)
        return;
    float sum = 0;
    for (size_t k = 0; k < K; ++k)
        sum += A[row * K + k] * B[k * N + column];
    C[element] = sum;
}
