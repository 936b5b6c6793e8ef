#pragma once

#include "core/run/compile/compile_cache.h"
#include "core/run/compile/compile_service.h"
#include "core/run/link/worker.h"

namespace ks {

/// Equal for requests that give the same code. `compiler` names the compiler and, for OpenCL, the device.
std::string compileKey(const CompileRequest& request, std::string_view compiler);

/// From the cache where it can, and then without starting the worker. A compiler's crash or hang is an outcome.
CompileOutcome cachedCompile(Worker& worker, CompileCache& cache, const std::string& key, CompileRequest request);

/// How many compilers this machine runs at once.
int localCompilerCount();

} // namespace ks
