#pragma once

#include <cstddef>

namespace ks::opencl {

/// Zeroed memory for a CPU device. Wide moats of forbidden addresses lie on both sides, so that a kernel which strays
/// past the guard bands crashes at once and does not damage the worker for the next config.
class HostPages {
public:
    explicit HostPages(std::size_t bytes);
    HostPages(const HostPages&) = delete;
    HostPages& operator=(const HostPages&) = delete;
    ~HostPages();

    char* data() const;

    static bool canEvict();
    /// Takes a part out of every core's caches. It costs far less than overwriting the caches whole.
    void evict(std::size_t offset, std::size_t bytes) const;

private:
    std::size_t m_span;
    void* m_start;
};

} // namespace ks::opencl
