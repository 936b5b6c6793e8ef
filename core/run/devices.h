#pragma once

#include "core/base/progress.h"
#include "core/measure/device_info.h"
#include "core/run/link/device_address.h"

namespace ks {

struct FoundDevice {
    std::string id; ///< As RunOptions::devices takes it: "opencl:0", "ssh:HOST#cuda:1".
    std::string backEnd;
    DeviceInfo info;
    bool isDefault = false;
};

struct MissingBackEnd {
    std::string backEnd;
    std::string why;
};

struct DeviceSurvey {
    std::vector<FoundDevice> devices;
    std::vector<MissingBackEnd> missing;
    std::string whyNoDefault; ///< Empty where one of the devices is the default.
};

/// Asks both workers of a place, by default this machine, for their devices. Blocks; for any thread.
/// Throws Error where the place cannot be reached.
DeviceSurvey surveyDevices(const DeviceAddress& place = {}, const Progress& progress = {});

} // namespace ks
