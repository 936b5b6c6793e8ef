#pragma once

#include <map>
#include <optional>
#include <string>

namespace ks::stand_in {

struct Kernel {
    std::string name;
    std::map<std::size_t, std::size_t> parameterSizes; ///< By position.
    int staticSharedBytes = 0;
    std::optional<int> dynamicSharedLimit; ///< Once it has been set.
    bool allowsLargeClusters = false;
};

struct Cubin {
    std::map<std::string, Kernel> kernels;
    std::map<std::string, std::size_t> variableSizes;
};

/// Reads the real compiler's output. Nothing where it is not ELF.
std::optional<Cubin> readCubin(const char* image);

} // namespace ks::stand_in
