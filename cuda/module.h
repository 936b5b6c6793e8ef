#pragma once

#include "core/measure/worker/back_end.h"
#include "cuda/driver.h"

namespace ks::cuda {

/// Memory that it does not own, such as a device variable.
struct DeviceAddress : Memory {
    CUdeviceptr start = 0;
    std::uint64_t margin = 0;
};

inline CUdeviceptr addressOf(const Region& region)
{
    return static_cast<const DeviceAddress*>(region.memory)->start + region.offset;
}

class Allocation : public DeviceAddress {
public:
    Allocation(std::uint64_t bytes, std::uint64_t marginBytes);
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;
    ~Allocation() override { Driver::get().cuMemFree(start); }
};

/// A cubin on the device.
class Module {
public:
    explicit Module(const std::string& cubin);
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;
    ~Module() { Driver::get().cuModuleUnload(m_module); }

    CUfunction function(const std::string& loweredName) const;
    Region variable(const std::string& loweredName);

private:
    CUmodule m_module = nullptr;
    std::map<std::string, DeviceAddress> m_variables;
};

/// One launch with its arguments laid out. Throws ConfigFailure where the device will not take it.
class BoundLaunch {
public:
    BoundLaunch(CUfunction function, Launch launch, std::span<Memory* const> buffers, const DeviceInfo& device);

    void enqueue();

private:
    int attribute(CUfunction_attribute name) const;
    void allow(CUfunction_attribute name, std::uint64_t value) const;
    void checkParameterSizes() const;

    const Driver& m_driver = Driver::get();
    CUfunction m_function;
    Launch m_launch;
    std::vector<std::string> m_arguments;
};

} // namespace ks::cuda
