#pragma once

#include <filesystem>

namespace ks {

/// Whether an NVIDIA GPU is on the bus, which needs neither its driver nor the CUDA Toolkit.
bool hasNvidiaGpu(const std::filesystem::path& pciDevices = "/sys/bus/pci/devices");

} // namespace ks
