#include "core/run/sweep/sweep_context.h"

namespace ks {
namespace {

Measurement measurementOf(const WorkerFault& fault)
{
    const bool isCompilers = fault.stage == Stage::Compiling && fault.status == Status::Crashed;
    return {.status = isCompilers ? Status::CompileFailed : fault.status, .message = fault.cause(), .log = fault.log};
}

} // namespace

std::optional<Measurement> SweepContext::reusable(const std::string& key) const
{
    auto stored = options.reuse == Reuse::None ? std::nullopt : store.find(key);
    if (!stored)
        return std::nullopt;
    const bool timedOut = stored->status == Status::TimedOut;
    // A refusal may have been for memory that another program held.
    const bool isDoubtful = timedOut || stored->throttled || stored->status == Status::Refused;
    if (options.reuse == Reuse::RetryDoubtful && isDoubtful)
        return std::nullopt;
    // That a config outlasted one timeout says nothing about another.
    if (timedOut && !stored->message.ends_with(timeoutWords(options.timeout)))
        return std::nullopt;
    return stored;
}

Measurement measureOn(Worker& worker, const MeasureRequest& request, const Worker::SampleSink& samples)
{
    try {
        return std::move(worker.ask<Measured>(request, samples).measurements.at(0));
    } catch (const WorkerFault& fault) {
        Measurement measurement = measurementOf(fault);
        if (fault.stage == Stage::Reference) {
            const std::string& macro = request.candidate.job.sharedMacro;
            if (macro.empty())
                throw;
            measurement.message.insert(0, "with this config's '" + macro + "', ");
        }
        return measurement;
    }
}

std::vector<Measurement> tryToMeasureOn(Worker& worker, const Request& request)
{
    try {
        return worker.ask<Measured>(request).measurements;
    } catch (const WorkerFault& fault) {
        return {measurementOf(fault)};
    }
}

} // namespace ks
