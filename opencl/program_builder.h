#pragma once

#include "opencl/api.h"
#include "opencl/builtin_declarations.h"

namespace ks::opencl {

/// Makes a device's programs from sources, and again from the binaries that this gives.
class ProgramBuilder {
public:
    ProgramBuilder(cl_context context, cl_device_id device, const DeviceInfo& info);

    bool isPocl() const { return m_isPocl; }
    /// Gives the log in `compiled`, and the binary or the failure. Without a failure, the program can launch.
    ProgramHandle build(const CompileUnit& unit, const std::string& source, Compiled& compiled) const;
    /// Null where the driver rejects the binary.
    ProgramHandle load(const CompileUnit& unit, const std::string& binary) const;

private:
    enum class Goal { Object, Executable };

    Goal goalFor(const CompileUnit& unit) const;
    ProgramHandle translate(const CompileUnit& unit, const std::string& source, const std::string& options, Goal goal,
                            Compiled& compiled) const;

    cl_context m_context;
    cl_device_id m_device;
    bool m_isPocl;
    std::optional<BuiltinDeclarations> m_builtins;
};

} // namespace ks::opencl
