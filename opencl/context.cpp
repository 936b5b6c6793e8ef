#include "opencl/context.h"

#include "core/base/text.h"
#include "core/measure/launch_checks.h"
#include "core/measure/source_text.h"
#include "core/measure/words.h"
#include "opencl/device_list.h"
#include "opencl/pocl_cache.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::opencl {
namespace {

constexpr std::size_t mostProgramsKept = 64;

std::string parameterType(cl_kernel kernel, cl_uint index)
{
    const auto type = query<std::string>(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
    const auto space =
        query<cl_kernel_arg_address_qualifier>(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
    return space == CL_KERNEL_ARG_ADDRESS_LOCAL ? "__local " + type : type;
}

KernelInfo describe(cl_kernel kernel, const std::string& entry, cl_device_id device)
{
    KernelInfo info{.entry = entry,
                    .loweredName = entry,
                    .sharedBytes = query<cl_ulong>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE)};
    const auto count = query<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
    for (cl_uint index = 0; index < count; ++index)
        info.parameterTypes.push_back(parameterType(kernel, index));
    return info;
}

std::string missingKernel(cl_program program, const std::string& entry)
{
    const auto names = query<std::string>(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES);
    const std::vector<std::string_view> words = wordsOf(names);
    return unknownNameMessage("kernel", entry, std::vector<std::string>(words.begin(), words.end()));
}

std::string binaryOf(cl_program program)
{
    std::string binary(query<std::size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES), '\0');
    char* place = binary.data();
    check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof place, static_cast<void*>(&place), nullptr),
          "reading a binary");
    return binary;
}

} // namespace

Context::Context(cl_device_id device, int index)
    : m_device(device), m_info(describe(device, index)), m_compilesAtLaunch(isPoclCpu(device))
{
    cl_int code = CL_SUCCESS;
    m_context.reset(clCreateContext(nullptr, 1, &device, nullptr, nullptr, &code));
    check(code, "clCreateContext");
    m_queue.reset(clCreateCommandQueue(handle(), device, CL_QUEUE_PROFILING_ENABLE, &code));
    check(code, "clCreateCommandQueue");
}

ProgramHandle Context::build(const CompileUnit& unit, const std::string& source, Compiled& compiled) const
{
    cl_int code = CL_SUCCESS;
    const char* text = source.data();
    const std::size_t size = source.size();
    ProgramHandle program(clCreateProgramWithSource(handle(), 1, &text, &size, &code));
    check(code, "clCreateProgramWithSource");

    const std::string options = fmt::format("-cl-kernel-arg-info {}", fmt::join(unit.options, " "));
    code = clBuildProgram(program.get(), 1, &m_device, options.c_str(), nullptr, nullptr);
    const auto log = query<std::string>(clGetProgramBuildInfo, program.get(), m_device, CL_PROGRAM_BUILD_LOG);
    compiled.log = trimmed(log).empty() ? "" : cappedLog(log);
    if (code == CL_INVALID_BUILD_OPTIONS)
        compiled.failure = fmt::format("the OpenCL compiler rejects the options '{}'", fmt::join(unit.options, " "));
    else if (code != CL_SUCCESS)
        compiled.failure = firstError(log, unit);
    return program;
}

Compiled Context::compile(const CompileUnit& unit, bool listing)
{
    if (unit.language != Language::OpenCl)
        return {.failure = "an OpenCL device needs a .cl source"};
    const std::string source = joinedSource(unit);
    Compiled compiled{.input = listing ? source : ""};
    ProgramHandle program = build(unit, source, compiled);
    if (!compiled.failure.empty())
        return compiled;

    for (const std::string& entry : unit.entries) {
        const KernelHandle kernel(clCreateKernel(program.get(), entry.c_str(), nullptr));
        if (!kernel) {
            compiled.failure = missingKernel(program.get(), entry);
            return compiled;
        }
        compiled.kernels.push_back(describe(kernel.get(), entry, m_device));
    }
    // Asked for a binary, PoCL would compile for all blocks at once, which takes longer than the rest and is never run.
    compiled.binary = m_compilesAtLaunch ? sha256Hex(canonicalBytes(unit)) : binaryOf(program.get());
    if (m_compilesAtLaunch)
        trimPoclCacheNowAndThen(compiled.binary);
    keep(compiled.binary, std::move(program));
    return compiled;
}

ProgramHandle Context::loadBinary(const std::string& binary) const
{
    cl_int code = CL_SUCCESS;
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    const std::size_t size = binary.size();
    ProgramHandle program(clCreateProgramWithBinary(handle(), 1, &m_device, &size, &bytes, nullptr, &code));
    if (code == CL_SUCCESS)
        code = clBuildProgram(program.get(), 1, &m_device, "", nullptr, nullptr);
    if (code != CL_SUCCESS)
        throw ConfigFailure(Status::CompileFailed, fmt::format("the driver rejects the binary: {}", errorName(code)));
    return program;
}

cl_program Context::programOf(const CompileUnit& unit, const Compiled& compiled)
{
    const auto kept = std::ranges::find_if(m_programs, [&](const auto& each) { return each.first == compiled.binary; });
    if (kept != m_programs.end())
        return kept->second.get();
    if (!m_compilesAtLaunch)
        return keep(compiled.binary, loadBinary(compiled.binary));

    Compiled again;
    ProgramHandle program = build(unit, joinedSource(unit), again);
    if (!again.failure.empty())
        throw ConfigFailure(Status::CompileFailed, again.failure);
    return keep(compiled.binary, std::move(program));
}

cl_program Context::keep(const std::string& binary, ProgramHandle program)
{
    if (m_programs.size() == mostProgramsKept)
        m_programs.pop_back();
    return m_programs.emplace_front(binary, std::move(program)).second.get();
}

} // namespace ks::opencl
