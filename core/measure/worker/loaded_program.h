#pragma once

#include "core/measure/worker/device_buffer.h"

namespace ks {

enum class TraceBuffer { Null, Passed };

/// The kernel wrote into a guard band, and may have gone on into other buffers.
struct Overrun : ConfigFailure {
    explicit Overrun(std::string cause) : ConfigFailure(Status::Wrong, std::move(cause)) {}
};

/// A program that has passed the checks for a device, ready to launch on its buffers.
class LoadedProgram {
public:
    LoadedProgram(Device& device, const Program& program, const Compiled& compiled, DeviceBuffers buffers,
                  TraceBuffer trace = TraceBuffer::Null);

    const DeviceBuffers& buffers() const { return m_buffers; }

    /// Inputs are left alone from launch to launch, and from config to config, until one of these is called.
    void resetInputs();
    /// Says whether any had changed.
    bool repairInputs();
    void restoreInputsBeforeEachLaunch() { m_restoresInputs = true; }

    /// Launches once on poisoned outputs. Throws Overrun.
    void runChecked(std::size_t pass);
    Milliseconds checkedLaunchTime() const { return m_checkedLaunchTime; }
    /// Waits for the device and gives its readings. Throws Overrun.
    std::vector<Reading> checkGuards();
    void read(std::size_t buffer, std::string& elements);

    /// Each time: restores the buffers, empties the caches if `cold`, and launches.
    std::vector<Reading> time(std::size_t count, bool cold);

private:
    bool mayChange(std::size_t buffer) const;

    Device& m_device;
    DeviceBuffers m_buffers;
    std::vector<Memory*> m_passed;
    std::unique_ptr<Executable> m_executable;
    std::vector<Region> m_places; ///< Where the kernel finds each buffer.
    bool m_restoresInputs = false;
    Milliseconds m_checkedLaunchTime{};
};

} // namespace ks
