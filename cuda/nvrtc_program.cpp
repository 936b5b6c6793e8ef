#include "cuda/nvrtc_program.h"

#include "core/base/error.h"
#include "cuda/standard_headers.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks::cuda {

NvrtcProgram::NvrtcProgram(std::vector<NamedText> sources)
{
    std::ranges::move(standardHeaders(), std::back_inserter(sources));
    std::vector<const char*> names;
    std::vector<const char*> texts;
    for (const NamedText& source : sources) {
        names.push_back(source.name.c_str());
        texts.push_back(source.text.c_str());
    }
    check(m_nvrtc.nvrtcCreateProgram(&m_program, texts[0], names[0], static_cast<int>(sources.size() - 1),
                                     texts.data() + 1, names.data() + 1));
}

void NvrtcProgram::askFor(const std::string& expression)
{
    check(m_nvrtc.nvrtcAddNameExpression(m_program, expression.c_str()));
}

bool NvrtcProgram::compile(const std::vector<std::string>& options)
{
    std::vector<const char*> pointers(options.size());
    std::ranges::transform(options, pointers.begin(), &std::string::c_str);
    return m_nvrtc.nvrtcCompileProgram(m_program, static_cast<int>(pointers.size()), pointers.data()) == NVRTC_SUCCESS;
}

std::string NvrtcProgram::lowered(const std::string& expression) const
{
    const char* name = nullptr;
    check(m_nvrtc.nvrtcGetLoweredName(m_program, expression.c_str(), &name));
    return name;
}

void NvrtcProgram::check(nvrtcResult result) const
{
    if (result != NVRTC_SUCCESS)
        throw Error(fmt::format("NVRTC failed with {}", m_nvrtc.nvrtcGetErrorString(result)));
}

} // namespace ks::cuda
