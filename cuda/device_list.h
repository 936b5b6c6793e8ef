#pragma once

#include "core/measure/messages.h"

namespace ks::cuda {

DeviceList listDevices();

} // namespace ks::cuda
