#pragma once

#include "core/run/link/worker.h"

namespace ks {

/// What one worker says of its devices. A place that lacks the worker has none; one out of reach throws.
DeviceList devicesOf(Worker& worker);

/// Whether a run that names no back end may go on to OpenCL. Throws Error for a GPU that is there but unusable.
bool leavesItToOpenCl(const DeviceList& cuda, bool hasCudaSource);
/// The CPU device, which is PoCL's, unless there is an NVIDIA GPU. There must be a device.
int defaultOpenClDevice(const DeviceList& openCl);

struct Connection {
    Worker worker; ///< Its device is open, and its address names it in full.
    DeviceInfo device;
    std::vector<DeviceAddress> others; ///< The further devices that the address stands for.
};

/// Opens the device that an address means for a spec with sources for `backEnds`. Throws Error where there is none.
Connection connectTo(const DeviceAddress& address, std::span<const std::string> backEnds, const RunOptions& options,
                     const std::stop_token& stop);

} // namespace ks
