#pragma once

#include "core/measure/source_text.h"
#include "cuda/toolkit.h"

namespace ks::cuda {

class NvrtcProgram {
public:
    /// The first of `sources` is the source; the rest are headers, to which the standard ones are added.
    explicit NvrtcProgram(std::vector<NamedText> sources);
    ~NvrtcProgram() { m_nvrtc.nvrtcDestroyProgram(&m_program); }

    NvrtcProgram(const NvrtcProgram&) = delete;
    NvrtcProgram& operator=(const NvrtcProgram&) = delete;

    void askFor(const std::string& expression);
    bool compile(const std::vector<std::string>& options);
    /// The mangled name of an expression that was asked for.
    std::string lowered(const std::string& expression) const;

    std::string log() const { return fetchText(m_program, m_nvrtc.nvrtcGetProgramLogSize, m_nvrtc.nvrtcGetProgramLog); }
    std::string ptx() const { return fetchText(m_program, m_nvrtc.nvrtcGetPTXSize, m_nvrtc.nvrtcGetPTX); }
    std::string cubin() const { return fetchBytes(m_program, m_nvrtc.nvrtcGetCUBINSize, m_nvrtc.nvrtcGetCUBIN); }

private:
    void check(nvrtcResult result) const;

    const Toolkit& m_nvrtc = Toolkit::get();
    nvrtcProgram m_program = nullptr;
};

} // namespace ks::cuda
