#include "opencl/opencl_back_end.h"

#include "core/measure/pocl_cache.h"
#include "opencl/device_list.h"
#include "opencl/opencl_device.h"
#include "opencl/rehearsal.h"

#include <fmt/core.h>

namespace ks {

DeviceList OpenClBackEnd::listDevices()
{
    DeviceList list;
    for (cl_device_id device : opencl::allDevices())
        list.devices.push_back(opencl::describe(device, static_cast<int>(list.devices.size())));
    if (!list.devices.empty())
        return list;
    list.whyNone = "no OpenCL driver offers a device; to run on the CPU, install PoCL (pocl-opencl-icd on Debian)";
    std::error_code problem;
    if (const auto folder = poclCacheFolder(); !folder.empty() && !create_directories(folder, problem) && problem)
        list.whyNone = fmt::format("PoCL cannot start without its cache, {}: {}", folder.string(), problem.message());
    return list;
}

Compiled OpenClBackEnd::compile(const CompileRequest& request)
{
    return contextOf(request.device).compile(request.unit, request.listing);
}

bool OpenClBackEnd::compilesAtLaunch(const CompileRequest& request)
{
    return !request.launches.empty() && contextOf(request.device).compilesAtLaunch();
}

bool OpenClBackEnd::rehearse(const CompileRequest& request, const Compiled& compiled)
{
    return opencl::rehearse(contextOf(request.device), request, compiled);
}

std::unique_ptr<Device> OpenClBackEnd::open(const OpenDevice& request)
{
    return opencl::openDevice(contextOf(request.index));
}

opencl::Context& OpenClBackEnd::contextOf(int index)
{
    if (m_contexts.contains(index))
        return m_contexts.at(index);
    const std::vector<cl_device_id> devices = opencl::allDevices();
    if (index < 0 || index >= std::ssize(devices))
        throw Error(fmt::format("there is no opencl:{}", index));
    return m_contexts.try_emplace(index, devices[index], index).first->second;
}

} // namespace ks
