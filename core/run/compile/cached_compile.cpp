#include "core/run/compile/cached_compile.h"

#include "core/base/installation.h"

#include <QThread>

#include <fmt/core.h>

namespace ks {

std::string compileKey(const CompileRequest& request, std::string_view compiler)
{
    return sha256Hex(fmt::format("{} {} {} {} {}\n{}", productVersion(), protocolVersion, compiler, request.capability,
                                 request.listing, canonicalBytes(request.unit)));
}

CompileOutcome cachedCompile(Worker& worker, CompileCache& cache, const std::string& key, CompileRequest request)
{
    if (auto compiled = cache.find(key))
        return {.compiled = std::move(*compiled)};
    try {
        request.device = worker.address().index.value_or(0);
        auto compiled = worker.ask<Compiled>(request);
        if (!compiled.failure.empty())
            return {Status::CompileFailed, std::move(compiled)};
        cache.add(key, compiled);
        return {.compiled = std::move(compiled)};
    } catch (const WorkerFault& fault) {
        // A rehearsal runs on made-up data, so its fault says nothing of the config.
        if (fault.stage == Stage::Rehearsing) {
            request.launches.clear();
            return cachedCompile(worker, cache, key, std::move(request));
        }
        return {fault.status == Status::TimedOut ? Status::TimedOut : Status::CompileFailed,
                {.failure = fault.cause(), .log = fault.log}};
    }
}

int localCompilerCount()
{
    constexpr int mostThatMemoryBears = 32;
    return std::min(QThread::idealThreadCount(), mostThatMemoryBears);
}

} // namespace ks
