#include "core/run/trace.h"

#include "core/run/link/connect.h"
#include "core/run/link/processor_turn.h"
#include "core/run/sweep/setup_jobs.h"

namespace ks {

std::string traceLaunch(const std::shared_ptr<const KernelSpec>& spec, const Config& config, const RunOptions& options,
                        const Progress& progress)
{
    const DeviceAddress address = parseDeviceAddress(options.devices.empty() ? "" : options.devices.front());
    const ProcessorTurn turn(address, ProcessorTurn::Use::Shared, progress.stop);
    Connection connection = connectTo(address, runnableBackEnds(*spec), options, progress.stop);
    const JobResolver resolver(spec, connection.worker.address().backEnd);
    return connection.worker.ask<Traced>(TraceRequest{{resolver.job(config, Tracing::On)}}).trace;
}

} // namespace ks
