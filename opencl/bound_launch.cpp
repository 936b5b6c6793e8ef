#include "opencl/bound_launch.h"

#include "core/measure/launch_checks.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::opencl {
namespace {

cl_int setArgument(cl_kernel kernel, cl_uint index, const Argument& argument,
                   const std::function<cl_mem(std::size_t)>& memoryOf)
{
    if (const auto* buffer = std::get_if<BufferIndex>(&argument)) {
        cl_mem memory = memoryOf(buffer->index);
        return clSetKernelArg(kernel, index, sizeof(cl_mem), static_cast<const void*>(&memory));
    }
    const std::string bytes = scalarBytes(std::get<Scalar>(argument));
    return clSetKernelArg(kernel, index, bytes.size(), bytes.data());
}

} // namespace

BoundLaunch::BoundLaunch(Context& context, const CompileUnit& unit, const Compiled& compiled, const Launch& launch,
                         const std::function<cl_mem(std::size_t)>& memoryOf)
    : m_queue(context.queue())
{
    cl_int code = CL_SUCCESS;
    m_kernel.reset(clCreateKernel(context.programOf(unit, compiled), launch.entry.c_str(), &code));
    check(code, "clCreateKernel");
    for (std::size_t axis = 0; axis < m_local.size(); ++axis) {
        m_local[axis] = launch.block[axis];
        m_global[axis] = launch.block[axis] * launch.grid[axis];
    }

    const KernelInfo& info = kernelOf(launch, compiled);
    checkKernelLimits(
        launch,
        query<std::size_t>(clGetKernelWorkGroupInfo, m_kernel.get(), context.device(), CL_KERNEL_WORK_GROUP_SIZE),
        info.sharedBytes, context.info());
    const auto required = query<decltype(m_local)>(clGetKernelWorkGroupInfo, m_kernel.get(), context.device(),
                                                   CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    if (required[0] != 0 && required != m_local) {
        refuse(fmt::format("the block is {}, but '{}' requires {}", fmt::join(m_local, " × "), launch.entry,
                           fmt::join(required, " × ")));
    }
    if (std::ranges::count_if(info.parameterTypes, isLocalPointer) > 1)
        refuse(fmt::format("'{}' takes several __local pointers, and shared_bytes can size only one", launch.entry));

    std::size_t next = 0;
    for (cl_uint index = 0; index < info.parameterTypes.size(); ++index) {
        const std::string& type = info.parameterTypes[index];
        code = isLocalPointer(type) ? clSetKernelArg(m_kernel.get(), index, launch.sharedBytes, nullptr)
                                    : setArgument(m_kernel.get(), index, launch.arguments.at(next++), memoryOf);
        if (code != CL_SUCCESS)
            refuse(fmt::format("parameter {} of '{}', a {}, does not take its argument: {}", index, launch.entry, type,
                               errorName(code)));
    }
}

EventHandle BoundLaunch::enqueue() const
{
    cl_event event = nullptr;
    const cl_int code = clEnqueueNDRangeKernel(m_queue, m_kernel.get(), m_local.size(), nullptr, m_global.data(),
                                               m_local.data(), 0, nullptr, &event);
    if (code != CL_SUCCESS)
        refuse(fmt::format("the device will not take the launch: {}", errorName(code)));
    return EventHandle(event);
}

} // namespace ks::opencl
