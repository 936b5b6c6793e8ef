#pragma once

#include "core/base/progress.h"
#include "core/measure/messages.h"
#include "core/run/run_options.h"

namespace ks {

struct CompileOutcome {
    Status status = Status::Ok; ///< Else CompileFailed or TimedOut, with the cause in `compiled.failure`.
    Compiled compiled;
};

/// Compiles CUDA on this machine with no GPU, in parallel worker processes and through the disk cache.
/// The workers start when first needed and stay until this object goes. Several threads may use it at once.
class CompileService {
public:
    explicit CompileService(Seconds timeout = RunOptions().timeout);
    ~CompileService();

    /// Blocks, and calls `done` on the calling thread as each request ends. Equal requests compile once.
    /// Throws Cancelled, or an Error that says what is missing where there is no compiler.
    void compile(std::span<const CompileRequest> requests,
                 const std::function<void(std::size_t index, const CompileOutcome&)>& done,
                 const Progress& progress = {});

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace ks
