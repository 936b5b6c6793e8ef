// Copies from global to shared memory that pass through no registers. They need compute capability 8.0.
#pragma once

// Both addresses must be multiples of 16.
__device__ inline void copy16Async(void* shared, const void* global)
{
    const auto address = static_cast<unsigned>(__cvta_generic_to_shared(shared));
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address), "l"(global) : "memory");
}

// Makes a group of the copies that this thread started since the last one.
__device__ inline void commitCopies()
{
    asm volatile("cp.async.commit_group;" ::: "memory");
}

// Waits for all of this thread's groups but the newest few.
template <int IN_FLIGHT>
__device__ inline void waitForCopies()
{
    asm volatile("cp.async.wait_group %0;" ::"n"(IN_FLIGHT) : "memory");
}
