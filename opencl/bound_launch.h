#pragma once

#include "opencl/context.h"

#include <functional>

namespace ks::opencl {

/// One launch with its arguments set. Throws ConfigFailure where the device will not take it.
class BoundLaunch {
public:
    BoundLaunch(Context& context, const CompileUnit& unit, const Compiled& compiled, const Launch& launch,
                const std::function<cl_mem(std::size_t buffer)>& memoryOf);

    EventHandle enqueue() const;

private:
    cl_command_queue m_queue;
    KernelHandle m_kernel;
    std::array<std::size_t, 3> m_global{};
    std::array<std::size_t, 3> m_local{};
};

} // namespace ks::opencl
