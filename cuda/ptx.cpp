#include "cuda/ptx.h"

#include "core/base/text.h"
#include "core/measure/source_text.h"
#include "core/measure/words.h"
#include "cuda/toolkit.h"

#include <fmt/core.h>
#include <nvJitLink.h>

#include <algorithm>
#include <cstdlib>

namespace ks::cuda {
namespace {

struct Linker {
    SharedLibrary library = Toolkit::get().load("nvJitLink");

    LIBRARY_FUNCTION(nvJitLinkCreate);
    LIBRARY_FUNCTION(nvJitLinkDestroy);
    LIBRARY_FUNCTION(nvJitLinkAddData);
    LIBRARY_FUNCTION(nvJitLinkComplete);
    LIBRARY_FUNCTION(nvJitLinkGetLinkedCubinSize);
    LIBRARY_FUNCTION(nvJitLinkGetLinkedCubin);
    LIBRARY_FUNCTION(nvJitLinkGetErrorLogSize);
    LIBRARY_FUNCTION(nvJitLinkGetErrorLog);
    LIBRARY_FUNCTION(nvJitLinkGetInfoLogSize);
    LIBRARY_FUNCTION(nvJitLinkGetInfoLog);
};

/// In C's words. A 64-bit integer may be a pointer and .b32 may be a float, so those stay as PTX writes them.
std::string parameterType(std::string_view declaration)
{
    static const std::map<std::string_view, std::string> known{{"u8", "char"},   {"s8", "char"},   {"u16", "short"},
                                                               {"s16", "short"}, {"u32", "int"},   {"s32", "int"},
                                                               {"f32", "float"}, {"f64", "double"}};
    const std::vector<std::string_view> words = wordsOf(declaration);
    const auto found = words.size() == 3 ? known.find(words[1]) : known.end();
    return found == known.end() ? std::string(declaration.substr(0, declaration.rfind(' '))) : found->second;
}

/// On one line.
std::string withoutComments(std::string_view ptx)
{
    std::string code;
    for (std::size_t at = 0; at < ptx.size(); ++at) {
        const bool isBlock = ptx.substr(at).starts_with("/*");
        const bool isComment = isBlock || ptx.substr(at).starts_with("//");
        code += isComment || ptx[at] == '\n' || ptx[at] == '\r' ? ' ' : ptx[at];
        if (isComment)
            at = std::min(ptx.find(isBlock ? "*/" : "\n", at + 2), ptx.size()) + (isBlock ? 1 : 0);
    }
    return code;
}

/// The product of the sizes after .maxntid or .reqntid; 0 without either.
std::uint64_t launchBoundIn(std::string_view directives)
{
    constexpr std::string_view ending = "ntid";
    const std::size_t at = directives.find(ending);
    if (at == std::string_view::npos)
        return 0;
    directives.remove_prefix(at + ending.size());
    std::uint64_t threads = 1;
    for (const std::string_view size : splitList(directives.substr(0, directives.find('.'))))
        threads *= std::strtoull(std::string(size).c_str(), nullptr, 0);
    return threads;
}

void link(const CompileUnit& unit, const std::string& architecture, Compiled& compiled)
{
    static const Linker linker;
    const std::string target = "-arch=" + architecture;
    std::vector<const char*> options{target.c_str(), "-Xptxas=-v", "-verbose", "-no-cache"};
    std::ranges::transform(unit.options, std::back_inserter(options), &std::string::c_str);
    const SourceFile& file = unit.files.at(0);
    const std::string text(file.text.bytes());

    nvJitLinkHandle handle = nullptr;
    const bool succeeded = linker.nvJitLinkCreate(&handle, options.size(), options.data()) == NVJITLINK_SUCCESS &&
                           linker.nvJitLinkAddData(handle, NVJITLINK_INPUT_PTX, text.c_str(), text.size() + 1,
                                                   file.name.c_str()) == NVJITLINK_SUCCESS &&
                           linker.nvJitLinkComplete(handle) == NVJITLINK_SUCCESS;
    if (handle) {
        compiled.log = fetchText(handle, linker.nvJitLinkGetErrorLogSize, linker.nvJitLinkGetErrorLog) +
                       fetchText(handle, linker.nvJitLinkGetInfoLogSize, linker.nvJitLinkGetInfoLog);
        if (succeeded)
            compiled.binary = fetchBytes(handle, linker.nvJitLinkGetLinkedCubinSize, linker.nvJitLinkGetLinkedCubin);
        linker.nvJitLinkDestroy(&handle);
    }
    if (!succeeded)
        compiled.failure = fmt::format("{}: {}", file.name, firstError(compiled.log, unit));
}

/// The number just before `label`, as in "40 registers".
std::uint64_t figure(std::string_view text, std::string_view label)
{
    const std::size_t end = text.find(label);
    return end == std::string_view::npos ? 0 : leadingNumber(text.substr(text.rfind(' ', end - 1) + 1));
}

} // namespace

std::map<std::string, KernelInfo> kernelsDeclaredIn(std::string_view ptx)
{
    const std::string code = withoutComments(ptx);
    constexpr std::string_view keyword = ".entry";
    std::map<std::string, KernelInfo> kernels;
    for (auto at = code.find(keyword); at != std::string::npos; at = code.find(keyword, at + 1)) {
        std::string_view head = std::string_view(code).substr(at + keyword.size());
        head = trimmed(head.substr(0, head.find('{')));
        const std::string name(head.substr(0, head.find_first_of(" \t(")));
        KernelInfo& kernel = kernels[name] = {.entry = name, .loweredName = name};
        head = trimmed(head.substr(name.size()));
        if (head.starts_with('(')) {
            const std::size_t end = std::min(head.find(')'), head.size());
            std::ranges::transform(splitList(head.substr(1, end - 1)), std::back_inserter(kernel.parameterTypes),
                                   parameterType);
            head.remove_prefix(end);
        }
        kernel.launchBound = launchBoundIn(head);
    }
    return kernels;
}

Compiled assemblePtx(const CompileUnit& unit, const std::string& architecture, bool listing)
{
    const std::string_view source = unit.files.at(0).text.bytes();
    Compiled compiled;
    if (listing)
        compiled.input = compiled.ptx = source;
    link(unit, architecture, compiled);

    const auto entries = kernelsDeclaredIn(source);
    std::vector<std::string> names(entries.size());
    std::ranges::transform(entries, names.begin(), [](const auto& entry) { return entry.first; });
    for (const std::string& entry : unit.entries) {
        if (entries.contains(entry))
            compiled.kernels.push_back(entries.at(entry));
        else if (compiled.failure.empty())
            compiled.failure = unknownNameMessage("kernel", entry, names);
    }
    for (const std::string& symbol : unit.symbols)
        compiled.loweredSymbols[symbol] = symbol;
    return compiled;
}

void readResources(std::string_view log, KernelInfo& kernel)
{
    const std::size_t start = log.find(fmt::format("Function properties for {}\n", kernel.loweredName));
    if (start == std::string_view::npos)
        return;
    log = log.substr(start);
    log = log.substr(0, log.find('\n', log.find(" registers")));
    kernel.registers = figure(log, " registers");
    kernel.barriers = figure(log, " barriers");
    kernel.sharedBytes = figure(log, " bytes smem");
    kernel.stackBytes = figure(log, " bytes stack frame");
    kernel.spillBytes = figure(log, " bytes spill stores") + figure(log, " bytes spill loads");
}

} // namespace ks::cuda
