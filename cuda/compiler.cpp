#include "cuda/compiler.h"

#include "core/measure/launch_checks.h"
#include "core/measure/words.h"
#include "cuda/ptx.h"
#include "cuda/standard_headers.h"
#include "cuda/toolkit.h"

#include <cxxabi.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace ks::cuda {
namespace {

/// The lowered name of this template, given a kernel's type, spells out the parameters even of an extern "C" kernel.
constexpr std::string_view signatureTemplate = "template <class> __device__ char kscope_signature;\n";

std::string signatureExpression(const std::string& entry)
{
    return fmt::format("&kscope_signature<decltype({})>", entry);
}

std::vector<std::string> parametersIn(const std::string& loweredSignature)
{
    const std::unique_ptr<char, void (*)(void*)> demangled(
        abi::__cxa_demangle(loweredSignature.c_str(), nullptr, nullptr, nullptr), std::free);
    if (!demangled)
        throw Error(fmt::format("cannot read a kernel's parameters from '{}'", loweredSignature));
    std::string_view text = demangled.get();
    text = text.substr(0, text.rfind(')')).substr(text.find('(') + 1);
    const std::vector<std::string_view> parts = splitList(text);
    return {parts.begin(), parts.end()};
}

class NvrtcProgram {
public:
    /// The first of `sources` is the source; the rest are headers.
    explicit NvrtcProgram(const std::vector<NamedText>& sources)
    {
        std::vector<const char*> names;
        std::vector<const char*> texts;
        for (const NamedText& source : sources) {
            names.push_back(source.name.c_str());
            texts.push_back(source.text.c_str());
        }
        check(m_nvrtc.nvrtcCreateProgram(&m_program, texts[0], names[0], static_cast<int>(sources.size() - 1),
                                         texts.data() + 1, names.data() + 1));
    }

    NvrtcProgram(const NvrtcProgram&) = delete;
    NvrtcProgram& operator=(const NvrtcProgram&) = delete;
    ~NvrtcProgram() { m_nvrtc.nvrtcDestroyProgram(&m_program); }

    void askFor(const std::string& expression) { check(m_nvrtc.nvrtcAddNameExpression(m_program, expression.c_str())); }

    bool compile(const std::vector<std::string>& options)
    {
        std::vector<const char*> pointers(options.size());
        std::ranges::transform(options, pointers.begin(), &std::string::c_str);
        return m_nvrtc.nvrtcCompileProgram(m_program, static_cast<int>(pointers.size()), pointers.data()) ==
               NVRTC_SUCCESS;
    }

    std::string lowered(const std::string& expression) const
    {
        const char* name = nullptr;
        check(m_nvrtc.nvrtcGetLoweredName(m_program, expression.c_str(), &name));
        return name;
    }

    std::string log() const { return fetchText(m_program, m_nvrtc.nvrtcGetProgramLogSize, m_nvrtc.nvrtcGetProgramLog); }
    std::string ptx() const { return fetchText(m_program, m_nvrtc.nvrtcGetPTXSize, m_nvrtc.nvrtcGetPTX); }
    std::string cubin() const { return fetchBytes(m_program, m_nvrtc.nvrtcGetCUBINSize, m_nvrtc.nvrtcGetCUBIN); }

private:
    void check(nvrtcResult result) const
    {
        if (result != NVRTC_SUCCESS)
            throw Error(fmt::format("NVRTC failed with {}", m_nvrtc.nvrtcGetErrorString(result)));
    }

    const Toolkit& m_nvrtc = Toolkit::get();
    nvrtcProgram m_program = nullptr;
};

std::vector<std::string> optionsFor(const CompileUnit& unit, const std::string& architecture)
{
    const Toolkit& toolkit = Toolkit::get();
    std::vector<std::string> options{"-arch=" + architecture, "-Xptxas=-v", "-default-device"};
    // From 12.9 NVRTC has a cache, for which it starts the driver, and whose hits lack the assembler's figures.
    if (std::pair(toolkit.major, toolkit.minor) >= std::pair(12, 9))
        options.emplace_back("--no-cache");
    options.insert(options.end(), unit.options.begin(), unit.options.end());
    for (const auto& folder : toolkit.includeFolders())
        options.push_back("-I" + folder.string());
    return options;
}

std::string listingOf(const std::vector<std::string>& options, const std::vector<NamedText>& sources)
{
    std::string listing = fmt::format("// {} {}\n", Toolkit::get().compilerVersion(), fmt::join(options, " "));
    for (const NamedText& source : sources)
        listing += fmt::format("\n// ---- {}\n{}", source.name, source.text);
    return listing;
}

std::string failureIn(const std::string& log, CompileUnit unit)
{
    for (const auto& folder : Toolkit::get().includeFolders())
        unit.searchedFolders.push_back(folder);
    std::string error = firstError(log, unit);
    constexpr std::string_view namesFile = "__nv_name_map(";
    if (!error.starts_with(namesFile))
        return error;
    return fmt::format("{}: no one kernel or variable answers to a name in the spec ({}):{}", unit.files[0].name,
                       fmt::join(unit.entries, ", "), error.substr(error.find("error:") + 6));
}

Compiled compileSource(const CompileUnit& unit, const std::string& architecture, bool listing)
{
    const std::vector<std::string> options = optionsFor(unit, architecture);
    std::vector<NamedText> sources = separateSources(unit);
    sources[0].text.insert(0, signatureTemplate);
    Compiled compiled{.input = listing ? listingOf(options, sources) : ""};
    std::ranges::move(standardHeaders(), std::back_inserter(sources));

    NvrtcProgram program(sources);
    for (const std::string& entry : unit.entries) {
        program.askFor(entry);
        program.askFor(signatureExpression(entry));
    }
    for (const std::string& symbol : unit.symbols)
        program.askFor("&" + symbol);
    const bool succeeded = program.compile(options);
    compiled.log = program.log();
    if (!succeeded) {
        compiled.failure = failureIn(compiled.log, unit);
        return compiled;
    }

    compiled.binary = program.cubin();
    const std::string ptx = program.ptx();
    compiled.ptx = listing ? ptx : "";
    auto declared = kernelsDeclaredIn(ptx);
    for (const std::string& entry : unit.entries) {
        const std::string lowered = program.lowered(entry);
        compiled.kernels.push_back({.entry = entry,
                                    .loweredName = lowered,
                                    .launchBound = declared[lowered].launchBound,
                                    .parameterTypes = parametersIn(program.lowered(signatureExpression(entry)))});
    }
    for (const std::string& symbol : unit.symbols)
        compiled.loweredSymbols[symbol] = program.lowered("&" + symbol);
    return compiled;
}

} // namespace

Compiled compile(const CompileRequest& request)
{
    const CompileUnit& unit = request.unit;
    if (unit.language == Language::OpenCl)
        return {.failure = "a CUDA device needs a .cu or .ptx source"};
    const std::string architecture = "sm_" + architectureFor(unit, request.capability);
    Compiled compiled = unit.language == Language::Ptx ? assemblePtx(unit, architecture, request.listing)
                                                       : compileSource(unit, architecture, request.listing);
    if (compiled.failure.empty() && compiled.binary.empty())
        compiled.failure = "the options leave the compiler with no machine code to give; remove any -arch or -dlto";
    for (KernelInfo& kernel : compiled.kernels)
        readResources(compiled.log, kernel);
    compiled.log = cappedLog(std::move(compiled.log));
    return compiled;
}

} // namespace ks::cuda
