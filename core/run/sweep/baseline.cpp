#include "core/run/sweep/baseline.h"

namespace ks {

void timeBaseline(SweepContext& context, const Job& job)
{
    if (!job.reference)
        return;
    const std::string key = context.jobs.referenceKey(job);
    if (const auto stored = context.reusable(key); stored && stored->timing)
        return context.ledger.setReferenceTiming(*stored->timing);

    const auto work = [&context, key, request = TimeReferenceRequest{job}](Worker& worker) -> Mailbox::Call {
        return [&context, key, measurement = tryToMeasureOn(worker, request).at(0)] {
            if (!measurement.timing)
                return context.listener.warned("there is no baseline: " + measurement.message);
            context.store.put(key, measurement);
            context.ledger.setReferenceTiming(*measurement.timing);
        };
    };
    context.crew.submit(Task::Kind::Launch, work, [] {});
}

} // namespace ks
