#pragma once

#include "core/base/error.h"
#include "core/measure/compiled.h"
#include "core/measure/device_info.h"
#include "core/measure/measurement.h"

#include <span>

namespace ks {

/// Ends one config, and the sweep goes on. Any other Error in a worker ends the request with a Failure.
class ConfigFailure : public Error {
public:
    ConfigFailure(Status status, std::string cause) : Error(std::move(cause)), m_status(status) {}

    Status status() const { return m_status; }
    bool spoilsProcess() const { return m_status == Status::Crashed || m_status == Status::TimedOut; }

private:
    Status m_status;
};

[[noreturn]] void refuse(std::string cause);

/// The CUDA capability to compile a unit for, such as "90a": the device's where it can run the unit, else the unit's.
std::string architectureFor(const CompileUnit& unit, int capability);

/// Whether a parameter of this type takes the launch's dynamic shared memory, and so no argument.
bool isLocalPointer(std::string_view parameterType);

// Each of these refuses the config, giving the numbers on both sides.
void checkCapability(const CompileUnit& unit, const DeviceInfo& device);
void checkLimits(const Launch& launch, const DeviceInfo& device);
void checkKernelLimits(const Launch& launch, std::uint64_t maxThreads, std::uint64_t staticSharedBytes,
                       const DeviceInfo& device);
void checkArgumentCount(const Launch& launch, const KernelInfo& kernel);
void checkArguments(const Launch& launch, const KernelInfo& kernel, std::span<const Buffer> buffers);
void checkMemory(std::span<const Buffer> buffers, const DeviceInfo& device);

/// Refuses the config where the type cannot hold the value.
std::string scalarBytes(const Scalar& scalar);

const KernelInfo& kernelOf(const Launch& launch, const Compiled& compiled);

} // namespace ks
