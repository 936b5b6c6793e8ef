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
constexpr const char* describeParameters = "-cl-kernel-arg-info";

std::string optionsOf(const CompileUnit& unit)
{
    return fmt::format("{} {}", describeParameters, fmt::join(unit.options, " "));
}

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

ProgramHandle Context::translate(const CompileUnit& unit, const std::string& source, Goal goal,
                                 Compiled& compiled) const
{
    cl_int code = CL_SUCCESS;
    const char* text = source.data();
    const std::size_t size = source.size();
    ProgramHandle program(clCreateProgramWithSource(handle(), 1, &text, &size, &code));
    check(code, "clCreateProgramWithSource");

    const std::string options = optionsOf(unit);
    code = goal == Goal::Object
               ? clCompileProgram(program.get(), 1, &m_device, options.c_str(), 0, nullptr, nullptr, nullptr, nullptr)
               : clBuildProgram(program.get(), 1, &m_device, options.c_str(), nullptr, nullptr);
    const auto log = query<std::string>(clGetProgramBuildInfo, program.get(), m_device, CL_PROGRAM_BUILD_LOG);
    compiled.log = trimmed(log).empty() ? "" : cappedLog(log);
    if (code == CL_INVALID_BUILD_OPTIONS || code == CL_INVALID_COMPILER_OPTIONS)
        compiled.failure = fmt::format("the OpenCL compiler rejects the options '{}'", fmt::join(unit.options, " "));
    else if (code != CL_SUCCESS)
        compiled.failure = firstError(log, unit);
    else
        compiled.binary = binaryOf(program.get());
    return program;
}

/// Asked for an executable's binary, PoCL compiles for all blocks at once, which is slow and never runs. An object
/// costs nothing more, and another process links it in milliseconds. But linking forgets how to treat denormals.
Context::Goal Context::goalFor(const CompileUnit& unit) const
{
    const auto namesDenormals = [](const std::string& option) { return option.find("denorms") != std::string::npos; };
    return m_compilesAtLaunch && std::ranges::none_of(unit.options, namesDenormals) ? Goal::Object : Goal::Executable;
}

Compiled Context::compile(const CompileUnit& unit, bool listing)
{
    if (unit.language != Language::OpenCl)
        return {.failure = "an OpenCL device needs a .cl source"};
    const std::string source = joinedSource(unit);
    Compiled compiled{.input = listing ? source : ""};
    ProgramHandle program = translate(unit, source, goalFor(unit), compiled);
    if (compiled.failure.empty() && goalFor(unit) == Goal::Object)
        program = load(unit, compiled.binary);
    // A failed link leaves no log, but a whole build does.
    if (!program)
        program = translate(unit, source, Goal::Executable, compiled);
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
    if (m_compilesAtLaunch)
        trimPoclCacheNowAndThen(sha256Hex(source));
    keep(compiled.binary, std::move(program));
    return compiled;
}

ProgramHandle Context::load(const CompileUnit& unit, const std::string& binary) const
{
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    const std::size_t size = binary.size();
    cl_int code = CL_SUCCESS;
    ProgramHandle program(clCreateProgramWithBinary(handle(), 1, &m_device, &size, &bytes, nullptr, &code));
    cl_program loaded = program.get();
    if (code == CL_SUCCESS && goalFor(unit) == Goal::Object)
        program.reset(clLinkProgram(handle(), 1, &m_device, describeParameters, 1, &loaded, nullptr, nullptr, &code));
    else if (code == CL_SUCCESS)
        code = clBuildProgram(loaded, 1, &m_device, optionsOf(unit).c_str(), nullptr, nullptr);
    return code == CL_SUCCESS ? std::move(program) : nullptr;
}

cl_program Context::programOf(const CompileUnit& unit, const Compiled& compiled)
{
    const auto kept = std::ranges::find_if(m_programs, [&](const auto& each) { return each.first == compiled.binary; });
    if (kept != m_programs.end())
        return kept->second.get();
    ProgramHandle program = load(unit, compiled.binary);
    if (!program)
        throw ConfigFailure(Status::CompileFailed, "the driver rejects the binary that it made");
    return keep(compiled.binary, std::move(program));
}

cl_program Context::keep(const std::string& binary, ProgramHandle program)
{
    if (m_programs.size() == mostProgramsKept)
        m_programs.pop_back();
    return m_programs.emplace_front(binary, std::move(program)).second.get();
}

} // namespace ks::opencl
