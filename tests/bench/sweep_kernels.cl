// The kernels that both tuners sweep, as OpenCL C and as CUDA. Upper-case names and block sizes are the tuners' macros.

#ifdef __OPENCL_VERSION__
#define KERNEL __kernel
#define GLOBAL __global
#define SHARED __local
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)
#define THREAD_X get_local_id(0)
#define THREAD_Y get_local_id(1)
#define BLOCK_X get_group_id(0)
#define BLOCK_Y get_group_id(1)
#else
#define KERNEL extern "C" __global__
#define GLOBAL
#define SHARED __shared__
#define SYNC() __syncthreads()
#define THREAD_X threadIdx.x
#define THREAD_Y threadIdx.y
#define BLOCK_X blockIdx.x
#define BLOCK_Y blockIdx.y
#endif

#if defined(MATMUL)
// A block computes block_y * ROWS rows of block_x columns, with its rows of A staged 32 terms at a time.
KERNEL void tuned(GLOBAL const float* a, GLOBAL const float* b, GLOBAL float* c, int n)
{
    SHARED float staged[block_y * ROWS][32];
    const int column = BLOCK_X * block_x + THREAD_X;
    const int top = BLOCK_Y * block_y * ROWS;
    float sums[ROWS] = {0};
    for (int first = 0; first < n; first += 32) {
        for (int i = THREAD_Y * block_x + THREAD_X; i < block_y * ROWS * 32; i += block_x * block_y)
            staged[i / 32][i % 32] = a[(top + i / 32) * n + first + i % 32];
        SYNC();
        for (int k = 0; k < 32; ++k) {
            for (int row = 0; row < ROWS; ++row)
                sums[row] += staged[THREAD_Y * ROWS + row][k] * b[(first + k) * n + column];
        }
        SYNC();
    }
    for (int row = 0; row < ROWS; ++row)
        c[(top + THREAD_Y * ROWS + row) * n + column] = sums[row];
}
#else
// Each of ROWS outputs a thread is b plus the sum of a's element and its four neighbours, wrapping at the edges.
KERNEL void tuned(GLOBAL const float* a, GLOBAL const float* b, GLOBAL float* c, int n)
{
    const int x = BLOCK_X * block_x + THREAD_X;
    const int last = n - 1;
    for (int row = 0; row < ROWS; ++row) {
        const int y = (BLOCK_Y * block_y + THREAD_Y) * ROWS + row;
        c[y * n + x] = b[y * n + x] + a[y * n + x] + a[y * n + ((x + 1) & last)] + a[y * n + ((x - 1) & last)] +
                       a[((y + 1) & last) * n + x] + a[((y - 1) & last) * n + x];
    }
}
#endif
