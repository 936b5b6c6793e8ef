#include "core/measure/nvidia_hardware.h"

#include <algorithm>
#include <fstream>

namespace ks {
namespace {

std::string firstWordOf(const std::filesystem::path& file)
{
    std::string word;
    std::ifstream(file) >> word;
    return word;
}

} // namespace

bool hasNvidiaGpu(const std::filesystem::path& pciDevices)
{
    constexpr std::string_view nvidia = "0x10de";
    constexpr std::string_view displayController = "0x03";
    std::error_code noBus;
    return std::ranges::any_of(std::filesystem::directory_iterator(pciDevices, noBus), [&](const auto& device) {
        return firstWordOf(device.path() / "vendor") == nvidia &&
               firstWordOf(device.path() / "class").starts_with(displayController);
    });
}

} // namespace ks
