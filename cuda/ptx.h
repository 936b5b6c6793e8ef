#pragma once

#include "core/measure/compiled.h"
#include "core/measure/job.h"

namespace ks::cuda {

/// By name, with their parameters and launch bounds.
std::map<std::string, KernelInfo> kernelsDeclaredIn(std::string_view ptx);

/// `architecture` is such as "sm_90a".
Compiled assemblePtx(const CompileUnit& unit, const std::string& architecture, bool listing);

/// Takes the kernel's registers, memory and barriers from what the assembler logs under -v.
void readResources(std::string_view log, KernelInfo& kernel);

} // namespace ks::cuda
