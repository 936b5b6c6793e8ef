// Which tile a plane (warp) takes. One text for C++, CUDA and OpenCL C: Kernelscope draws its maps with this very file.
//
//     const ks_tile tile = ks_my_tile();
//     KS_TRACE(trace, tile);
//     if (!tile.masked)
//         work(tile.index[0] * tile_m, tile.index[1] * tile_n, ks_lane());
//
// "Plane" stands for whatever takes one tile: a warp, or by KS_SCOPE a thread or a whole thread block.
#ifndef KERNELSCOPE_TILE_H
#define KERNELSCOPE_TILE_H

#define KS_MAX_RANK 8

#define KS_ROW_MAJOR 0
#define KS_SWIZZLE_ROW 1
#define KS_SWIZZLE_COL 2

#define KS_SCOPE_PLANE 0
#define KS_SCOPE_UNIT 1
#define KS_SCOPE_CUBE 2

// A trace is 64-bit words: the number of records, then for each its plane, SM, start time and one index an axis.
#define KS_TRACE_PLANE 0
#define KS_TRACE_SM 1
#define KS_TRACE_TIME 2
#define KS_TRACE_INDEX 3

// Loops over axes run to KS_MAX_RANK and unroll, so that a kernel's plan folds into constants and needs no memory.
#if defined(__OPENCL_VERSION__) || defined(__CUDA_ARCH__)
#define KS_UNROLL _Pragma("unroll")
#else
#define KS_UNROLL
#endif

#if defined(__OPENCL_VERSION__)
#define KS_FUNCTION static inline
typedef ulong ks_word;
#elif defined(__CUDACC__)
#define KS_FUNCTION __host__ __device__ __forceinline__
typedef unsigned long long ks_word;
#else
#define KS_FUNCTION inline
typedef unsigned long long ks_word;
#endif

// A GPU divides 32-bit numbers several times faster, so a plan that fits them says so.
#ifdef KS_NARROW_INDICES
typedef unsigned int ks_index;
#else
typedef ks_word ks_index;
#endif

typedef struct {
    int rank;
    int order;
    ks_index width;              // Of a swizzle's strips, in blocks.
    ks_index tiles[KS_MAX_RANK]; // Along each axis.
    ks_index block[KS_MAX_RANK]; // Tiles in a block along each axis.
} ks_plan;

typedef struct {
    ks_index index[KS_MAX_RANK];
    int masked; // Past the last tile. Such a plane must touch no memory, yet reach every barrier.
} ks_tile;

// At least 1, so that an empty problem divides by no zero.
KS_FUNCTION ks_index ks_blocks_along(const ks_plan* plan, int axis)
{
    return plan->tiles[axis] ? (plan->tiles[axis] - 1) / plan->block[axis] + 1 : 1;
}

// Walks `wide` x `deep` blocks in strips. Numbers past the last block land past `wide`.
KS_FUNCTION void ks_swizzle(ks_index number, ks_index wide, ks_index deep, ks_index width, ks_index* across,
                            ks_index* along)
{
    if (number >= wide * deep) {
        *across = number / deep;
        *along = number % deep;
        return;
    }
    if (width > wide)
        width = wide;
    const ks_index strip = number / (width * deep);
    const ks_index inStrip = number % (width * deep);
    const ks_index start = strip * width;
    const ks_index stripWidth = wide - start < width ? wide - start : width;
    const ks_index stride = inStrip / stripWidth;
    const ks_index crossed = inStrip % stripWidth;
    *across = start + (stride % 2 ? stripWidth - 1 - crossed : crossed);
    *along = strip % 2 ? deep - 1 - stride : stride;
}

// Fills `at` with a block's position along each axis, in blocks.
KS_FUNCTION void ks_block_at(const ks_plan* plan, ks_index number, ks_index* at)
{
    const int last = plan->rank - 1;
    if (last == 0) {
        at[0] = number;
        return;
    }
    const ks_index first = ks_blocks_along(plan, 0);
    const ks_index second = ks_blocks_along(plan, 1);
    const ks_index inSlice = last == 1 ? number : number % (first * second);
    if (plan->order == KS_ROW_MAJOR || plan->width == 1) {
        at[0] = inSlice % first;
        at[1] = inSlice / first;
    } else if (plan->order == KS_SWIZZLE_ROW) {
        ks_swizzle(inSlice, first, second, plan->width, &at[0], &at[1]);
    } else {
        ks_swizzle(inSlice, second, first, plan->width, &at[1], &at[0]);
    }
    ks_index slice = number / (first * second);
    KS_UNROLL
    for (int axis = 2; axis < KS_MAX_RANK; ++axis) {
        if (axis > last)
            continue;
        at[axis] = axis == last ? slice : slice % ks_blocks_along(plan, axis);
        slice /= ks_blocks_along(plan, axis);
    }
}

KS_FUNCTION ks_tile ks_tile_of(const ks_plan* plan, ks_index plane)
{
    ks_index blockPlanes = 1;
    KS_UNROLL
    for (int axis = 0; axis < KS_MAX_RANK; ++axis)
        blockPlanes *= axis < plan->rank ? plan->block[axis] : 1;

    ks_tile tile = {{0}, 0};
    ks_block_at(plan, plane / blockPlanes, tile.index);
    ks_index place = plane % blockPlanes;
    KS_UNROLL
    for (int axis = KS_MAX_RANK - 1; axis >= 0; --axis) {
        if (axis >= plan->rank)
            continue;
        tile.index[axis] = tile.index[axis] * plan->block[axis] + place % plan->block[axis];
        place /= plan->block[axis];
        tile.masked |= tile.index[axis] >= plan->tiles[axis];
    }
    return tile;
}

#if defined(__OPENCL_VERSION__) || defined(__CUDACC__)

#ifndef KS_SCOPE
#define KS_SCOPE KS_SCOPE_PLANE
#endif
#ifndef KS_PLANE_WIDTH
#define KS_PLANE_WIDTH 32
#endif

#ifdef __OPENCL_VERSION__
#define KS_DEVICE_FUNCTION static inline
#define KS_TRACE_BUFFER __global ks_word*
#define KS_CUBE_AT(axis, letter) ((ks_index)get_group_id(axis))
#define KS_GRID_SIZE(axis, letter) ((ks_index)get_num_groups(axis))
#define KS_UNIT_AT(axis, letter) ((unsigned int)get_local_id(axis))
#define KS_CUBE_SIZE(axis, letter) ((unsigned int)get_local_size(axis))
#else
#define KS_DEVICE_FUNCTION __device__ __forceinline__
#define KS_TRACE_BUFFER ks_word*
#define KS_CUBE_AT(axis, letter) ((ks_index)blockIdx.letter)
#define KS_GRID_SIZE(axis, letter) ((ks_index)gridDim.letter)
#define KS_UNIT_AT(axis, letter) threadIdx.letter
#define KS_CUBE_SIZE(axis, letter) blockDim.letter
#endif

// This cube's (thread block's) number in the grid.
KS_DEVICE_FUNCTION ks_index ks_cube(void)
{
    return KS_CUBE_AT(0, x) + KS_GRID_SIZE(0, x) * (KS_CUBE_AT(1, y) + KS_GRID_SIZE(1, y) * KS_CUBE_AT(2, z));
}

// This unit's (thread's) number in its cube.
KS_DEVICE_FUNCTION unsigned int ks_unit(void)
{
    return KS_UNIT_AT(0, x) + KS_CUBE_SIZE(0, x) * (KS_UNIT_AT(1, y) + KS_CUBE_SIZE(1, y) * KS_UNIT_AT(2, z));
}

KS_DEVICE_FUNCTION unsigned int ks_cube_units(void)
{
    return KS_CUBE_SIZE(0, x) * KS_CUBE_SIZE(1, y) * KS_CUBE_SIZE(2, z);
}

// How many units share a tile.
KS_DEVICE_FUNCTION unsigned int ks_lanes(void)
{
    return KS_SCOPE == KS_SCOPE_UNIT ? 1 : KS_SCOPE == KS_SCOPE_CUBE ? ks_cube_units() : KS_PLANE_WIDTH;
}

// This unit's number among those that share its tile.
KS_DEVICE_FUNCTION unsigned int ks_lane(void)
{
    return KS_SCOPE == KS_SCOPE_CUBE ? ks_unit() : ks_unit() % ks_lanes();
}

// This plane's number in the launch.
KS_DEVICE_FUNCTION ks_index ks_plane(void)
{
    if (KS_SCOPE == KS_SCOPE_CUBE)
        return ks_cube();
    return ks_cube() * ((ks_cube_units() - 1) / ks_lanes() + 1) + ks_unit() / ks_lanes();
}

#ifdef KS_ORDER
#define KS_LIST_1(prefix) prefix##0
#define KS_LIST_2(prefix) KS_LIST_1(prefix), prefix##1
#define KS_LIST_3(prefix) KS_LIST_2(prefix), prefix##2
#define KS_LIST_4(prefix) KS_LIST_3(prefix), prefix##3
#define KS_LIST_5(prefix) KS_LIST_4(prefix), prefix##4
#define KS_LIST_6(prefix) KS_LIST_5(prefix), prefix##5
#define KS_LIST_7(prefix) KS_LIST_6(prefix), prefix##6
#define KS_LIST_8(prefix) KS_LIST_7(prefix), prefix##7
#define KS_PASTE(head, tail) head##tail
#define KS_LIST(rank, prefix) KS_PASTE(KS_LIST_, rank)(prefix)

// The plan of the spec's [tiling], for this config.
KS_DEVICE_FUNCTION ks_plan ks_my_plan(void)
{
    const ks_plan plan = {KS_RANK, KS_ORDER, KS_WIDTH, {KS_LIST(KS_RANK, KS_TILES_)}, {KS_LIST(KS_RANK, KS_BLOCK_)}};
    return plan;
}

KS_DEVICE_FUNCTION ks_tile ks_my_tile(void)
{
    const ks_plan plan = ks_my_plan();
    return ks_tile_of(&plan, ks_plane());
}
#endif

// KS_TRACE(trace, tile) records a ks_tile unless it is masked. KS_TRACE_AT(trace, i, j, k) records a tile that the
// kernel worked out itself; give 0 for axes that the tiling lacks. Lane 0 writes the record, so it must reach the call.
// Only a traced launch defines KS_TRACE_CAPACITY: in any other, both macros compile to nothing.
#ifdef KS_TRACE_CAPACITY
KS_DEVICE_FUNCTION void ks_record(KS_TRACE_BUFFER records, ks_tile taken)
{
    if (taken.masked || ks_lane() != 0)
        return;
    ks_word sm = ~(ks_word)0;
    ks_word nanoseconds = 0;
#ifdef __OPENCL_VERSION__
    const unsigned int slot = atomic_inc((volatile __global unsigned int*)records);
#else
    unsigned int smId;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(smId));
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
    sm = smId;
    const unsigned int slot = atomicAdd((unsigned int*)records, 1U);
#endif
    if (slot >= KS_TRACE_CAPACITY)
        return;
    KS_TRACE_BUFFER record = records + 1 + (ks_word)slot * (KS_TRACE_INDEX + KS_RANK);
    record[KS_TRACE_PLANE] = ks_plane();
    record[KS_TRACE_SM] = sm;
    record[KS_TRACE_TIME] = nanoseconds;
    KS_UNROLL
    for (int axis = 0; axis < KS_RANK; ++axis)
        record[KS_TRACE_INDEX + axis] = taken.index[axis];
}

KS_DEVICE_FUNCTION void ks_record_at(KS_TRACE_BUFFER records, ks_index first, ks_index second, ks_index third)
{
    const ks_tile taken = {{first, second, third}, 0};
    ks_record(records, taken);
}

#define KS_TRACE(trace, tile) ks_record(trace, tile)
#define KS_TRACE_AT(trace, i, j, k) ks_record_at(trace, i, j, k)
#else
#define KS_TRACE(trace, tile) ((void)(trace))
#define KS_TRACE_AT(trace, i, j, k) ((void)(trace))
#endif

#endif // A kernel.
#endif // KERNELSCOPE_TILE_H
