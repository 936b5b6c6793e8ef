#pragma once

#include "opencl/program_builder.h"

namespace ks::opencl {

/// OpenCL names a parameter's type as the source spells it, which hides a mismatch behind `typedef float real`.
/// Where that occurs, this compiles the source once more to ask which number type is meant, and writes that instead.
void resolveTypedefs(const ProgramBuilder& builder, cl_device_id device, const CompileUnit& unit,
                     const std::string& source, std::vector<KernelInfo>& kernels);

} // namespace ks::opencl
