#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

enum class Transport { Local, Ssh, Slurm };

/// A device as a user names it: "cuda:0", "opencl", "ssh:HOST", "ssh:HOST#cuda:1" or "slurm:OPTIONS".
struct DeviceAddress {
    Transport transport = Transport::Local;
    std::string place;        ///< [USER@]HOST[:PORT], or srun's options.
    std::string backEnd;      ///< Empty for the place's default device.
    std::optional<int> index; ///< Absent for every device of the back end.

    /// As parseDeviceAddress reads it.
    std::string text() const;
    /// The device of the same place with this back end and index.
    DeviceAddress narrowed(std::string toBackEnd, std::optional<int> toIndex) const;

    bool operator==(const DeviceAddress&) const = default;
};

/// Empty text is this machine's default device. Throws Error for a malformed address; starts nothing.
DeviceAddress parseDeviceAddress(std::string_view text);

/// The program and arguments that start the worker of the address's back end.
std::vector<std::string> workerCommand(const DeviceAddress& address);

} // namespace ks
