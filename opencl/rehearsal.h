#pragma once

#include "opencl/context.h"

namespace ks::opencl {

/// PoCL makes machine code only inside a launch. Launching a few cubes on zeroed memory gets it into PoCL's cache from
/// a compiling process, in parallel with others, so that the measuring one does not compile alone.
/// False where a kernel does not end.
bool rehearse(Context& context, const CompileRequest& request, const Compiled& compiled);

} // namespace ks::opencl
