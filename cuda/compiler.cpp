#include "cuda/compiler.h"

#include "core/measure/launch_checks.h"
#include "core/measure/words.h"
#include "cuda/nvrtc_program.h"
#include "cuda/precompiled_headers.h"
#include "cuda/ptx.h"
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

std::vector<std::string> optionsFor(const CompileUnit& unit, const std::string& architecture)
{
    const Toolkit& toolkit = Toolkit::get();
    std::vector<std::string> options{"-arch=" + architecture, "-Xptxas=-v", "-default-device"};
    // From 12.9 NVRTC has a cache, for which it starts the driver, and whose hits lack the assembler's figures.
    if (std::pair(toolkit.major, toolkit.minor) >= std::pair(12, 9))
        options.emplace_back("--no-cache");
    // NVRTC defines assert before it reads any source.
    if (std::ranges::count(unit.macros, "NDEBUG", &Macro::name) > 0)
        options.emplace_back("-DNDEBUG");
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

Compiled runNvrtc(const CompileUnit& unit, const std::string& opening, const std::vector<std::string>& options,
                  bool listing)
{
    std::vector<NamedText> sources = separateSources(unit);
    sources[0].text.insert(0, opening + std::string(signatureTemplate));
    Compiled compiled{.input = listing ? listingOf(options, sources) : ""};

    NvrtcProgram program(std::move(sources));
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

Compiled compileSource(const CompileUnit& unit, const std::string& architecture, bool listing)
{
    static PrecompiledHeaders precompiled;
    const std::vector<std::string> options = optionsFor(unit, architecture);
    if (const auto use = listing ? std::nullopt : precompiled.useFor(leadingToolkitIncludes(unit), options)) {
        if (Compiled compiled = runNvrtc(unit, use->opening, use->options, false); compiled.failure.empty())
            return compiled;
    }
    return runNvrtc(unit, {}, options, listing);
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
