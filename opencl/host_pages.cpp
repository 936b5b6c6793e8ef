#include "opencl/host_pages.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/measure/launch_checks.h"

#include <sys/mman.h>

namespace ks::opencl {
namespace {

constexpr std::size_t moatBytes = 32 * mebibyte;

} // namespace

HostPages::HostPages(std::size_t bytes)
    : m_span(bytes + 2 * moatBytes), m_start(mmap(nullptr, m_span, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))
{
    if (m_start != MAP_FAILED && mprotect(data(), bytes, PROT_READ | PROT_WRITE) == 0)
        return;
    if (m_start != MAP_FAILED)
        munmap(m_start, m_span);
    refuse("there is no room for a buffer of " + formatBytes(bytes));
}

HostPages::~HostPages()
{
    munmap(m_start, m_span);
}

char* HostPages::data() const
{
    return static_cast<char*>(m_start) + moatBytes;
}

#ifdef __x86_64__

bool HostPages::canEvict()
{
    return __builtin_cpu_supports("clflushopt");
}

void HostPages::evict(std::size_t offset, std::size_t bytes) const
{
    constexpr std::size_t lineBytes = 64;
    for (std::size_t at = offset; at < offset + bytes; at += lineBytes)
        asm volatile("clflushopt %0" : "+m"(data()[at]));
    asm volatile("mfence" ::: "memory");
}

#else

bool HostPages::canEvict()
{
    return false;
}

void HostPages::evict(std::size_t, std::size_t) const {}

#endif

} // namespace ks::opencl
