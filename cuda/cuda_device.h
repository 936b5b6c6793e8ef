#pragma once

#include "core/measure/worker/back_end.h"

namespace ks::cuda {

/// Times with CUPTI unless that fails or `eventTimer` is set. The device's description then says which.
std::unique_ptr<Device> openDevice(const DeviceInfo& info, bool eventTimer);

} // namespace ks::cuda
