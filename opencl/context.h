#pragma once

#include "opencl/program_builder.h"

#include <list>

namespace ks::opencl {

/// A device's context and queue, and the programs built in it.
class Context {
public:
    Context(cl_device_id device, int index);

    const DeviceInfo& info() const { return m_info; }
    cl_device_id device() const { return m_device; }
    cl_context handle() const { return m_context.get(); }
    cl_command_queue queue() const { return m_queue.get(); }
    /// PoCL makes a kernel's machine code at its first launch with each block, and keeps it in a cache of its own.
    bool compilesAtLaunch() const { return m_builder.isPocl(); }

    Compiled compile(const CompileUnit& unit, bool listing);
    /// Valid until the next call, or for as long as a kernel made from it. Throws ConfigFailure.
    cl_program programOf(const CompileUnit& unit, const Compiled& compiled);

private:
    cl_program keep(const std::string& binary, ProgramHandle program);

    cl_device_id m_device;
    DeviceInfo m_info;
    ContextHandle m_context;
    ProgramBuilder m_builder;
    QueueHandle m_queue;
    std::list<std::pair<std::string, ProgramHandle>> m_programs; ///< By binary, the newest first.
};

} // namespace ks::opencl
