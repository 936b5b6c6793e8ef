#include "core/run/job/compile_command.h"

#include "core/base/shell_word.h"
#include "core/tile/kernel_plan.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

using Words = std::vector<std::string>;

std::string shellCommand(Words words)
{
    std::ranges::transform(words, words.begin(), shellWord);
    return fmt::to_string(fmt::join(words, " "));
}

std::string architectureOption(const CompileUnit& unit, int capability)
{
    std::string needed = unit.capability;
    std::erase(needed, '.');
    const bool isExact = !needed.empty() && needed.back() > '9';
    if (capability > 0 && !isExact)
        return fmt::format("-arch=sm_{}", capability);
    return needed.empty() ? "-arch=native" : "-arch=sm_" + needed;
}

/// -D would also rewrite the compiler's own headers, where `tm` and `width` mean something else. So the macros go into
/// a file on standard input, after the toolkit's headers; taking a template's address instantiates it.
Words printWrapper(const CompileUnit& unit, const SourceTree& sources)
{
    Words words{"printf", "%s\\n"};
    for (const std::string_view header : sources.toolkitHeaders())
        words.push_back(fmt::format("#include {}", header));
    const auto define = [&](bool ours) {
        for (const auto& [name, value, isHidden] : unit.macros) {
            if (name.starts_with("KS_") == ours)
                words.push_back(fmt::format("#define {} {}", name, value));
        }
    };
    define(true);
    if (sources.includesTileHeader())
        words.push_back(fmt::format("#include <{}>", tileHeaderName));
    define(false);
    words.push_back(fmt::format(R"(#include "{}")", sources.paths().front().string()));
    for (const std::string& entry : unit.entries) {
        if (entry.find('<') != entry.npos)
            words.push_back(fmt::format("auto* ks_entry{} = &{};", words.size(), entry));
    }
    return words;
}

} // namespace

std::string compileCommandOf(const CompileUnit& unit, const SourceTree& sources, int capability)
{
    const std::filesystem::path& source = sources.paths().front();
    const std::string output = "./" + source.stem().string();
    const std::string architecture = architectureOption(unit, capability);
    if (unit.language == Language::Ptx)
        return shellCommand({"nvcc", "-cubin", architecture, source, "-o", output + ".cubin"});

    Words words = unit.language == Language::Cuda
                      ? Words{"nvcc", "-x", "cu", "-cubin", architecture, "-o", output + ".cubin"}
                      : Words{"clang", "-x", "cl", "-target", "spir64", "-emit-llvm", "-c", "-o", output + ".bc"};
    words.insert(words.end(), unit.options.begin(), unit.options.end());
    for (const std::filesystem::path& folder : sources.includeFolders())
        words.push_back("-I" + folder.string());
    return fmt::format("{} | {} -", shellCommand(printWrapper(unit, sources)), shellCommand(words));
}

} // namespace ks
