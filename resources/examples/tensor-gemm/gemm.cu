// C = A B, all row-major. kernel.toml's entry gives the template's arguments.
#include "detail/stage.cuh"

#include <kernelscope/tile.h>
#include <mma.h>

namespace wmma = nvcuda::wmma;

// The edge of the fragments that a tensor core multiplies.
constexpr int edge = 16;

template <int BM, int BN, int BK, int WM, int WN, int STAGES>
__global__ void __launch_bounds__(32 * WM * WN) gemm(const half* __restrict__ A, const half* __restrict__ B,
                                                     float* __restrict__ C, int N, int K, KS_TRACE_BUFFER trace)
{
    constexpr int threads = 32 * WM * WN;
    constexpr int rowFragments = BM / WM / edge;
    constexpr int columnFragments = BN / WN / edge;
    struct Stage {
        StagedTile<BM, BK> a;
        StagedTile<BK, BN> b;
    };
    extern __shared__ __align__(128) unsigned char sharedBytes[];
    Stage* const ring = reinterpret_cast<Stage*>(sharedBytes);

    const ks_tile tile = ks_my_tile();
    KS_TRACE(trace, tile);
    if (tile.masked)
        return;
    const size_t cubeRow = tile.index[0] * BM;
    const size_t cubeColumn = tile.index[1] * BN;
    const int planeRow = ks_unit() / 32 / WN * (BM / WM);
    const int planeColumn = ks_unit() / 32 % WN * (BN / WN);

    // A step past the end commits an empty group, so that the number of groups in flight never changes.
    const int steps = K / BK;
    const auto fetch = [&](int step) {
        if (step < steps) {
            Stage& stage = ring[step % STAGES];
            stage.a.template fetch<threads>(A + cubeRow * K + step * BK, K, ks_unit());
            stage.b.template fetch<threads>(B + size_t(step) * BK * N + cubeColumn, N, ks_unit());
        }
        commitCopies();
    };
    for (int step = 0; step < STAGES - 1; ++step)
        fetch(step);

    wmma::fragment<wmma::accumulator, edge, edge, edge, float> sums[rowFragments][columnFragments];
#pragma unroll
    for (int i = 0; i < rowFragments * columnFragments; ++i)
        wmma::fill_fragment(sums[i / columnFragments][i % columnFragments], 0.0f);

    for (int step = 0; step < steps; ++step) {
        // Past the barrier this step's stage is whole, and no plane still reads the one before it, which is refilled.
        waitForCopies<STAGES - 2>();
        __syncthreads();
        fetch(step + STAGES - 1);

        const Stage& stage = ring[step % STAGES];
#pragma unroll
        for (int k = 0; k < BK; k += edge) {
            wmma::fragment<wmma::matrix_b, edge, edge, edge, half, wmma::row_major> b[columnFragments];
#pragma unroll
            for (int j = 0; j < columnFragments; ++j)
                wmma::load_matrix_sync(b[j], &stage.b.at[k][planeColumn + j * edge], stage.b.stride);
#pragma unroll
            for (int i = 0; i < rowFragments; ++i) {
                wmma::fragment<wmma::matrix_a, edge, edge, edge, half, wmma::row_major> a;
                wmma::load_matrix_sync(a, &stage.a.at[planeRow + i * edge][k], stage.a.stride);
#pragma unroll
                for (int j = 0; j < columnFragments; ++j)
                    wmma::mma_sync(sums[i][j], a, b[j], sums[i][j]);
            }
        }
    }

    float* const corner = C + (cubeRow + planeRow) * N + cubeColumn + planeColumn;
#pragma unroll
    for (int i = 0; i < rowFragments; ++i) {
#pragma unroll
        for (int j = 0; j < columnFragments; ++j)
            wmma::store_matrix_sync(corner + size_t(i) * edge * N + j * edge, sums[i][j], N, wmma::mem_row_major);
    }
}
