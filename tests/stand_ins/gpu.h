#pragma once

#include "tests/stand_ins/cubin.h"
#include "tests/stand_ins/kernels.h"
#include "tests/stand_ins/scenario.h"

#include <bit>
#include <deque>

namespace ks::stand_in {

/// The pretended device. Its addresses are the host's, and queued work runs only when it is waited for.
struct Gpu {
    bool hasContext = false;
    CUresult stickyError = CUDA_SUCCESS;
    std::uint64_t nanoseconds = 1'000'000;
    std::map<CUdeviceptr, std::vector<char>> memory;
    std::deque<std::function<void()>> queue;
    std::vector<std::span<char>> poisoned; ///< Filled with anything but zeros since the last kernel.

    /// What any call that needs a context answers before it does its work.
    CUresult status() const
    {
        require(hasContext, "a call needs a current context");
        return stickyError;
    }

    CUresult enqueue(std::function<void()> work)
    {
        if (status() == CUDA_SUCCESS)
            queue.push_back(std::move(work));
        return stickyError;
    }

    CUresult wait()
    {
        for (; status() == CUDA_SUCCESS && !queue.empty(); queue.pop_front())
            queue.front()();
        return stickyError;
    }

    CUdeviceptr allocate(std::size_t bytes)
    {
        std::vector<char> block(bytes);
        const auto address = std::bit_cast<CUdeviceptr>(block.data());
        memory.emplace(address, std::move(block));
        return address;
    }

    std::span<char> bytesAt(CUdeviceptr address, std::size_t bytes)
    {
        auto block = memory.upper_bound(address);
        require(block != memory.begin(), "an address is in no allocation");
        --block;
        require(address + bytes <= block->first + block->second.size(), "a transfer leaves its allocation");
        return {std::bit_cast<char*>(address), bytes};
    }
};

inline Gpu gpu;

} // namespace ks::stand_in
