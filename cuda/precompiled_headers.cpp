#include "cuda/precompiled_headers.h"

#include "cuda/nvrtc_program.h"

#include <fmt/core.h>

#include <cstdlib>
#include <utility>

namespace ks::cuda {
namespace fs = std::filesystem;

std::optional<PrecompiledHeaders::Use> PrecompiledHeaders::useFor(const std::string& includes,
                                                                  const std::vector<std::string>& options)
{
    const Toolkit& toolkit = Toolkit::get();
    if (includes.empty() || std::pair(toolkit.major, toolkit.minor) < std::pair(12, 8))
        return std::nullopt;
    Use use{includes + "#pragma nv_hdrstop\n", options};
    use.options.emplace_back("--pch-messages=false");
    if (use.opening != m_last.opening || use.options != m_last.options) {
        m_last = use;
        m_hasTried = false;
        m_file.reset();
    } else if (!std::exchange(m_hasTried, true)) {
        m_file = precompile(use);
    }
    if (!m_file)
        return std::nullopt;
    use.options.push_back(fmt::format("--use-pch=/proc/self/fd/{}", fileno(m_file.get())));
    return use;
}

/// Null where it fails, as on a full disk, which only costs time.
PrecompiledHeaders::File PrecompiledHeaders::precompile(const Use& use)
{
    File file(nullptr, std::fclose);
    std::error_code problem;
    std::string folder = fs::temp_directory_path(problem) / "kscope-XXXXXX";
    if (problem || !mkdtemp(folder.data()))
        return file;
    const std::string name = folder + "/headers.pch";
    std::vector<std::string> options = use.options;
    options.push_back("--create-pch=" + name);
    if (NvrtcProgram({{"headers.cu", use.opening}}).compile(options))
        file.reset(std::fopen(name.c_str(), "re"));
    fs::remove_all(folder, problem);
    return file;
}

} // namespace ks::cuda
