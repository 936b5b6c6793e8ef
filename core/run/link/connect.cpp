#include "core/run/link/connect.h"

#include "core/base/text.h"
#include "core/measure/nvidia_hardware.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

bool contains(std::span<const std::string> backEnds, const std::string& backEnd)
{
    return std::ranges::count(backEnds, backEnd) > 0;
}

Connection open(Worker worker, int index, const RunOptions& options)
{
    DeviceInfo device = worker.open(index, options.eventTimer);
    return {std::move(worker), std::move(device), {}};
}

Connection openNamed(Worker worker, const RunOptions& options)
{
    const DeviceAddress address = worker.address();
    const DeviceList list = devicesOf(worker);
    if (list.devices.empty())
        throw Error(list.whyNone);
    if (address.index >= std::ssize(list.devices))
        throw Error(fmt::format("no such device; {} has {}, numbered from 0", address.backEnd,
                                countOf(list.devices.size(), "device")));

    Connection connection = open(std::move(worker), address.index.value_or(0), options);
    for (int index = 1; !address.index && index < std::ssize(list.devices); ++index)
        connection.others.push_back(address.narrowed(address.backEnd, index));
    return connection;
}

Connection openDefault(const DeviceAddress& place, std::span<const std::string> backEnds, const RunOptions& options,
                       const std::stop_token& stop)
{
    DeviceList cuda;
    {
        Worker worker(place.narrowed("cuda", {}), options.timeout, stop);
        cuda = devicesOf(worker);
        if (!leavesItToOpenCl(cuda, contains(backEnds, "cuda")))
            return open(std::move(worker), 0, options);
    }
    if (!contains(backEnds, "opencl"))
        throw Error("the spec has only a CUDA source, and there is no CUDA device: " + cuda.whyNone);

    Worker worker(place.narrowed("opencl", {}), options.timeout, stop);
    const DeviceList openCl = devicesOf(worker);
    if (openCl.devices.empty())
        throw Error(fmt::format("there is no device. CUDA: {}. OpenCL: {}",
                                cuda.devices.empty() ? cuda.whyNone : "the spec has no source for it", openCl.whyNone));
    return open(std::move(worker), defaultOpenClDevice(openCl), options);
}

std::string whyMissing(const DeviceAddress& address, const Error& error)
{
    if (address.transport != Transport::Local)
        return fmt::format("kscope-{} does not start there ({}); unpack the bundle as ~/kernelscope", address.backEnd,
                           error.cause());
    if (address.backEnd == "cuda" && !std::filesystem::exists(workerCommand(address).front()))
        return "this copy has no kscope-cuda; install the CUDA Toolkit and build again";
    return error.cause();
}

} // namespace

DeviceList devicesOf(Worker& worker)
{
    const DeviceAddress& address = worker.address();
    const bool isLocal = address.transport == Transport::Local;
    const auto none = [&](std::string why) {
        return DeviceList{.whyNone = std::move(why),
                          .unusable = isLocal && address.backEnd == "cuda" && hasNvidiaGpu()};
    };
    try {
        return worker.ask<DeviceList>(ListDevices{});
    } catch (const WorkerUnavailable& error) {
        if (!isLocal && !error.isMissing)
            throw;
        return none(whyMissing(address, error));
    } catch (const WorkerFault& fault) {
        return none(fault.cause());
    }
}

bool leavesItToOpenCl(const DeviceList& cuda, bool hasCudaSource)
{
    if (cuda.devices.empty() && cuda.unusable)
        throw Error(
            fmt::format("an NVIDIA GPU is present but unusable: {}. To run without it, choose a device", cuda.whyNone));
    return cuda.devices.empty() || !hasCudaSource;
}

int defaultOpenClDevice(const DeviceList& openCl)
{
    return std::ranges::min(openCl.devices, {},
                            [](const DeviceInfo& device) {
                                return std::pair(device.model.find("NVIDIA") == std::string::npos, !device.isCpu);
                            })
        .index;
}

Connection connectTo(const DeviceAddress& address, std::span<const std::string> backEnds, const RunOptions& options,
                     const std::stop_token& stop)
{
    try {
        if (address.backEnd.empty())
            return openDefault(address, backEnds, options, stop);
        if (!contains(backEnds, address.backEnd))
            throw Error(address.backEnd == "cuda" ? "the spec has no .cu or .ptx source"
                                                  : "the spec has no .cl source");
        return openNamed(Worker(address, options.timeout, stop), options);
    } catch (const Error& error) {
        if (address.text().empty())
            throw;
        throw Error(address.text() + ": " + error.cause());
    }
}

} // namespace ks
