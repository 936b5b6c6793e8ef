#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

// The stand-ins pretend to be an A100. They run no machine code: see kernels.h. A call that breaks a rule of the real
// libraries' documentation aborts the process. KSCOPE_STAND_IN holds words, apart by spaces, that change the scenario:
//
//   no-device, mismatch   cuInit finds no GPU; its kernel module is of another version
//   old-driver            the driver is for CUDA 12.0
//   hopper, two-devices   an H100 in place of the A100; a second GPU
//   throttled, hot-start  the clock is always low; low for the first dozen kernels
//   held, refused         another tool holds CUPTI; it lacks the privileges
//   late                  a plain flush delivers only every second time, last record first
//   drops, zeros          every fifth record is lost; every seventh has no timestamps
//   blind, goes-blind     no record has timestamps; none after the first eight
//   unfinished            the ninth record never finishes, so only a forced flush delivers any from then on

namespace ks::stand_in {

bool scenarioHas(std::string_view word);
void require(bool rule, std::string_view complaint);
/// Adds a line to the file that KSCOPE_STAND_IN_JOURNAL names, if it is set.
void journal(const std::string& line);

/// How the driver tells CUPTI of launches.
struct Tracing {
    bool driverStarted = false;
    std::function<void(std::uint32_t correlation)> launched;
    std::function<void(std::uint32_t correlation, std::uint64_t start, std::uint64_t end)> finished;
};
Tracing& tracing();

} // namespace ks::stand_in
