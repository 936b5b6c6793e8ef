#include "opencl/typedefs.h"

#include "core/measure/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

namespace ks::opencl {
namespace {

constexpr auto numberTypes = std::to_array<std::string_view>(
    {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double"});

/// "real" of "real*"; empty for OpenCL's own numbers and vectors, and for `struct S`.
std::string aliasIn(std::string_view type)
{
    const std::string_view word = leadingWord(type);
    const std::string_view element = word.substr(0, word.find_last_not_of("0123456789") + 1);
    const bool isOneWord = type.find_first_not_of('*', word.size()) == std::string_view::npos;
    return isOneWord && word != "void" && std::ranges::count(numberTypes, element) == 0 ? std::string(word) : "";
}

/// A required block size is the one constant that the host can read without a launch. This one is 1 for no number
/// type, and else 2 more than the type's place in the list.
std::string probeFor(const std::string& alias)
{
    std::string size = "1";
    for (std::size_t place = 0; place < numberTypes.size(); ++place)
        size += fmt::format(" + {} * __builtin_types_compatible_p({}, {})", place + 1, alias, numberTypes[place]);
    return fmt::format("\n__kernel __attribute__((reqd_work_group_size({}, 1, 1))) void kscope_probe_{}() {{}}", size,
                       alias);
}

} // namespace

void resolveTypedefs(const ProgramBuilder& builder, cl_device_id device, const CompileUnit& unit,
                     const std::string& source, std::vector<KernelInfo>& kernels)
{
    std::map<std::string, std::vector<std::string*>> uses;
    for (KernelInfo& kernel : kernels) {
        for (std::string& type : kernel.parameterTypes)
            uses[aliasIn(type)].push_back(&type);
    }
    uses.erase("");
    if (uses.empty())
        return;

    std::string probes;
    for (const auto& [alias, types] : uses)
        probes += probeFor(alias);
    Compiled compiled;
    const ProgramHandle program = builder.build(unit, source + probes, compiled);
    if (!compiled.failure.empty())
        return; // The types stay unknown, and so unchecked.
    for (const auto& [alias, types] : uses) {
        const KernelHandle probe(clCreateKernel(program.get(), ("kscope_probe_" + alias).c_str(), nullptr));
        const std::size_t size = query<std::array<std::size_t, 3>>(clGetKernelWorkGroupInfo, probe.get(), device,
                                                                   CL_KERNEL_COMPILE_WORK_GROUP_SIZE)[0];
        for (std::string* type : types) {
            if (size > 1)
                type->replace(0, alias.size(), numberTypes.at(size - 2));
        }
    }
}

} // namespace ks::opencl
