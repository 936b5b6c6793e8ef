#pragma once

#include "core/measure/device_info.h"
#include "opencl/api.h"

namespace ks::opencl {

/// Those of every platform, GPUs first.
std::vector<cl_device_id> allDevices();
DeviceInfo describe(cl_device_id device, int index);
bool isPoclCpu(cl_device_id device);

} // namespace ks::opencl
