#pragma once

#include "async_copy.cuh"

#include <cuda_fp16.h>

// A tile of a row-major matrix, in shared memory.
template <int ROWS, int COLUMNS>
struct StagedTile {
    // In one 16-byte copy.
    static constexpr int halves = 8;
    // The padding puts neighbouring rows in different banks. kernel.toml's `smem` counts it.
    static constexpr int stride = COLUMNS + halves;

    half at[ROWS][stride];

    // Starts this thread's share of the copy, from a matrix whose rows are `sourceStride` apart.
    template <int THREADS>
    __device__ void fetch(const half* source, size_t sourceStride, int thread)
    {
        constexpr int copiesPerRow = COLUMNS / halves;
#pragma unroll
        for (int first = 0; first < ROWS * copiesPerRow; first += THREADS) {
            const int row = (first + thread) / copiesPerRow;
            const int column = (first + thread) % copiesPerRow * halves;
            if (row < ROWS)
                copy16Async(&at[row][column], source + row * sourceStride + column);
        }
    }
};
