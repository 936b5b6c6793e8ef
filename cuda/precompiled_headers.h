#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ks::cuda {

/// Parsing CUB or cooperative groups takes most of a second, so the headers that configs share are parsed once.
class PrecompiledHeaders {
public:
    struct Use {
        std::string opening; ///< Goes at the very top of the source.
        std::vector<std::string> options;
    };

    /// Precompiling costs two compiles, so this gives nothing until it is asked for the same twice running.
    std::optional<Use> useFor(const std::string& includes, const std::vector<std::string>& options);

private:
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

    static File precompile(const Use& use);

    Use m_last;
    bool m_hasTried = false;
    File m_file{nullptr, std::fclose}; ///< Has no name, so that it goes even when the worker is killed.
};

} // namespace ks::cuda
