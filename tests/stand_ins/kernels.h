#pragma once

#include <cuda.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

// What a kernel does follows from a word in its name. Its first parameter is its output.
//
//   wild      a sticky illegal address
//   hang      never ends
//   square    squares its first float, and writes what it found in the journal
//   chatter   prints 100,000 bytes
//   overrun   writes one float past its output
//   once      writes nothing after the first launch in the process
//   lazy      leaves the last float of its output unwritten
//
// Otherwise it writes the same bytes over whatever was poisoned. It takes 1 µs for each cube along x and 1 ns for each
// thread along x.

namespace ks::stand_in {

constexpr int ratedKilohertz = 1'410'000;

struct KernelRun {
    std::string name;
    CUlaunchConfig config{};
    std::vector<std::uint64_t> arguments;

    bool isProbe() const { return name == "kscope_clock_probe"; }
    std::uint64_t nanoseconds() const { return isProbe() ? 50'000 : 1000 * config.gridDimX + config.blockDimX; }
};

CUresult pretendToRun(const KernelRun& run, std::span<const std::span<char>> poisoned);

} // namespace ks::stand_in
