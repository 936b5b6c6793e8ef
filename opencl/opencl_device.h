#pragma once

#include "core/measure/worker/back_end.h"
#include "opencl/context.h"

namespace ks::opencl {

std::unique_ptr<Device> openDevice(Context& context);

} // namespace ks::opencl
