#include "core/workspace/compile_target.h"

#include "core/base/installation.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace ks {
namespace {

FoundDevice findDevice(const std::string& name, const Progress& progress)
{
    const DeviceAddress address = parseDeviceAddress(name);
    const DeviceSurvey survey = surveyDevices(address.narrowed({}, {}), progress);
    const auto found = std::ranges::find_if(survey.devices, [&address](const FoundDevice& device) {
        if (address.backEnd.empty())
            return device.isDefault;
        return device.backEnd == address.backEnd && device.info.index == address.index.value_or(0);
    });
    if (found != survey.devices.end())
        return *found;

    const auto missing = std::ranges::find(survey.missing, address.backEnd, &MissingBackEnd::backEnd);
    const std::string why = missing != survey.missing.end() ? missing->why
                            : address.backEnd.empty()       ? survey.whyNoDefault
                                                            : "`kscope devices` lists those that there are";
    throw Error(fmt::format("there is no device {} to take figures from: {}", name, why));
}

} // namespace

Target targetOf(const FoundDevice& device)
{
    const DeviceInfo& info = device.info;
    std::string text = fmt::format("base = 'parts/{}'\n[constants]\n", info.capability > 0 ? "nvidia" : "device");
    const auto state = [&text](std::string_view constant, std::uint64_t figure) {
        text += fmt::format("{} = {}\n", constant, std::min<std::uint64_t>(figure, INT64_MAX));
    };
    const auto limit = [&state](std::string_view constant, std::uint64_t most) {
        state(constant, most > 0 ? most : INT64_MAX); // A limit that the device does not tell excludes nothing.
    };

    limit("max_block_threads", info.maxBlockThreads);
    limit("max_shared_per_block", std::max(info.sharedBytesOptIn, info.sharedBytesPerBlock));
    for (std::size_t axis = 0; axis < info.maxBlock.size(); ++axis) {
        limit(fmt::format("max_block_{}", "xyz"[axis]), info.maxBlock[axis]);
        limit(fmt::format("max_grid_{}", "xyz"[axis]), info.maxGrid[axis]);
    }
    state("sm_count", info.multiprocessors);
    if (info.capability > 0) {
        text += fmt::format("capability = {}.{}\n", info.capability / 10, info.capability % 10);
        state("warp_size", info.planeWidth);
        state("threads_per_sm", info.threadsPerMultiprocessor);
        state("registers_per_sm", info.registersPerMultiprocessor);
        state("max_registers_per_block", info.registersPerBlock);
        state("shared_per_sm", info.sharedBytesPerMultiprocessor);
        state("default_shared_per_block", info.sharedBytesPerBlock);
        state("reserved_shared_per_block", info.sharedBytesReserved);
    }

    Target target = parseTarget(text, resourceFolder() / "targets" / "device");
    target.name = device.id;
    target.title = info.model;
    return target;
}

std::shared_ptr<const Target> resolveTarget(const std::string& name, const Progress& progress)
{
    if (name.ends_with(".toml") || name.find(':') == name.npos)
        return loadTarget(name);

    // Every reload resolves its target, and a remote device can take seconds to answer.
    static std::mutex mutex;
    static std::map<std::string, std::shared_ptr<const Target>> asked;
    {
        const std::scoped_lock lock(mutex);
        if (const auto known = asked.find(name); known != asked.end())
            return known->second;
    }
    auto target = std::make_shared<const Target>(targetOf(findDevice(name, progress)));
    const std::scoped_lock lock(mutex);
    return asked[name] = std::move(target);
}

} // namespace ks
