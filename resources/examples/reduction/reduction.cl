// The macros block_x, items and interleaved are the dimensions of kernel.toml.

// Every work-item of the group calls it, and gets the answer.
static ulong groupSum(ulong sum, __local ulong* sums)
{
    const uint me = get_local_id(0);
    sums[me] = sum;
    for (uint distance = block_x / 2; distance > 0; distance /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < distance)
            sums[me] += sums[me + distance];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return sums[0];
}

__kernel void sum_parts(__global const uint* restrict values, ulong count, __global ulong* restrict parts)
{
    __local ulong sums[block_x];
    const uint me = get_local_id(0);
    const ulong groupStart = (ulong)get_group_id(0) * block_x * items;
    ulong sum = 0;
#pragma unroll
    for (int item = 0; item < items; ++item) {
        const ulong i = groupStart + (interleaved ? item * block_x + me : me * items + item);
        sum += i < count ? values[i] : 0;
    }
    sum = groupSum(sum, sums);
    if (me == 0)
        parts[get_group_id(0)] = sum;
}

// One group adds up the parts.
__kernel void sum_total(__global const ulong* parts, ulong count, __global ulong* total)
{
    __local ulong sums[block_x];
    ulong sum = 0;
    for (ulong i = get_local_id(0); i < count; i += block_x)
        sum += parts[i];
    sum = groupSum(sum, sums);
    if (get_local_id(0) == 0)
        *total = sum;
}

// The reference: one work-item.
__kernel void sum_serial(__global const uint* values, ulong count, __global ulong* total)
{
    ulong sum = 0;
    for (ulong i = 0; i < count; ++i)
        sum += values[i];
    *total = sum;
}
