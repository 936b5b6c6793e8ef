#include "core/run/devices.h"

#include "core/run/link/connect.h"

namespace ks {
namespace {

DeviceList listAt(const DeviceAddress& place, const std::string& backEnd, const Progress& progress)
{
    Worker worker(place.narrowed(backEnd, {}), RunOptions().timeout, progress.stop);
    try {
        return devicesOf(worker);
    } catch (const Error& error) {
        if (place.transport == Transport::Local)
            return {.whyNone = error.cause()};
        throw Error(place.narrowed({}, {}).text() + ": " + error.cause());
    }
}

} // namespace

DeviceSurvey surveyDevices(const DeviceAddress& place, const Progress& progress)
{
    const DeviceList cuda = listAt(place, "cuda", progress);
    const DeviceList openCl = listAt(place, "opencl", progress);

    DeviceSurvey survey;
    DeviceAddress chosen;
    try {
        if (!leavesItToOpenCl(cuda, true))
            chosen = place.narrowed("cuda", 0);
        else if (!openCl.devices.empty())
            chosen = place.narrowed("opencl", defaultOpenClDevice(openCl));
        else
            survey.whyNoDefault = "there is no device";
    } catch (const Error& error) {
        survey.whyNoDefault = error.cause();
    }

    for (const auto& [backEnd, list] : {std::pair("cuda", &cuda), std::pair("opencl", &openCl)}) {
        if (list->devices.empty())
            survey.missing.push_back({backEnd, list->whyNone});
        for (const DeviceInfo& device : list->devices) {
            const DeviceAddress address = place.narrowed(backEnd, device.index);
            survey.devices.push_back({address.text(), backEnd, device, address == chosen});
        }
    }
    return survey;
}

} // namespace ks
