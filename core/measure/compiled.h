#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace ks {

/// A figure that the compiler does not report is 0.
struct KernelInfo {
    std::string entry;
    std::string loweredName;
    std::uint64_t registers = 0;
    std::uint64_t sharedBytes = 0; ///< Static, without what the device reserves.
    std::uint64_t stackBytes = 0;
    std::uint64_t spillBytes = 0; ///< Stores and loads together.
    std::uint64_t barriers = 0;
    std::uint64_t launchBound = 0;           ///< The most threads a block that the kernel declares.
    std::vector<std::string> parameterTypes; ///< As declared, where known: "float const*", "int".
};

/// What came of compiling a unit.
struct Compiled {
    std::string failure; ///< The first error, with file and line; empty on success.
    std::string log;
    std::string binary;              ///< Opaque. Equal binaries run the same code.
    std::vector<KernelInfo> kernels; ///< One for each of the unit's entries, in their order.
    std::map<std::string, std::string> loweredSymbols;
    std::string input; ///< The text that the compiler read. Like `ptx`, filled only on request.
    std::string ptx;
};

/// For a cache on disk, whose key should hold the protocol's version.
std::string encodeCompiled(const Compiled& compiled);
/// Throws Error where the bytes are cut short.
Compiled decodeCompiled(std::string_view bytes);

} // namespace ks
