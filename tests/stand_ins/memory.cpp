#include "tests/stand_ins/gpu.h"

#include <algorithm>
#include <cstring>

using namespace ks::stand_in;

constexpr std::size_t flushBytes = 80 << 20; // Nobody reads what flushes L2, and writing it would slow the tests.

CUresult cuMemAlloc(CUdeviceptr* address, std::size_t bytes)
{
    if (gpu.status() != CUDA_SUCCESS || bytes == 0)
        return bytes == 0 ? CUDA_ERROR_INVALID_VALUE : gpu.status();
    journal("allocate " + std::to_string(bytes));
    *address = gpu.allocate(bytes);
    return CUDA_SUCCESS;
}

CUresult cuMemFree(CUdeviceptr address)
{
    if (gpu.wait() == CUDA_SUCCESS) {
        require(gpu.memory.erase(address) == 1, "memory is freed that was not allocated");
        gpu.poisoned.clear();
    }
    return gpu.status();
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, std::size_t bytes)
{
    if (gpu.wait() == CUDA_SUCCESS) {
        journal("upload " + std::to_string(bytes));
        std::copy_n(static_cast<const char*>(from), bytes, gpu.bytesAt(to, bytes).data());
    }
    return gpu.status();
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, std::size_t bytes)
{
    if (gpu.wait() == CUDA_SUCCESS)
        std::copy_n(gpu.bytesAt(from, bytes).data(), bytes, static_cast<char*>(to));
    return gpu.status();
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, std::size_t bytes, CUstream)
{
    return gpu.enqueue([=] {
        journal("copy " + std::to_string(bytes));
        std::copy_n(gpu.bytesAt(from, bytes).data(), bytes, gpu.bytesAt(to, bytes).data());
        gpu.nanoseconds += 100'000;
    });
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, std::size_t bytes, CUstream)
{
    return gpu.enqueue([=] {
        journal("fill " + std::to_string(bytes));
        const std::span<char> place = gpu.bytesAt(to, bytes);
        if (bytes != flushBytes)
            std::memset(place.data(), value, bytes);
        if (value != 0)
            gpu.poisoned.push_back(place);
        gpu.nanoseconds += 100'000;
    });
}
