#include "opencl/program_builder.h"

#include "core/base/error.h"
#include "core/measure/pocl_cache.h"
#include "core/measure/source_text.h"
#include "core/measure/words.h"
#include "opencl/device_list.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::opencl {
namespace {

constexpr const char* describeParameters = "-cl-kernel-arg-info";

std::string optionsOf(const CompileUnit& unit)
{
    return fmt::format("{} {}", describeParameters, fmt::join(unit.options, " "));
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

ProgramBuilder::ProgramBuilder(cl_context context, cl_device_id device, const DeviceInfo& info)
    : m_context(context), m_device(device), m_isPocl(isPoclCpu(device)), m_builtins(BuiltinDeclarations::of(info))
{}

ProgramHandle ProgramBuilder::build(const CompileUnit& unit, const std::string& source, Compiled& compiled) const
{
    const std::string options = optionsOf(unit);
    const Goal goal = goalFor(unit);
    ProgramHandle program;
    if (m_builtins) {
        program = translate(unit, m_builtins->namedIn(options + ' ' + source) + source,
                            fmt::format("{} {}", options, BuiltinDeclarations::option), goal, compiled);
    }
    if (!program || !compiled.failure.empty())
        program = translate(unit, source, options, goal, compiled);
    // With no error above this last line of PoCL's, the source is not at fault and must not be stored as failed.
    if (m_isPocl && compiled.failure.ends_with("failed to build the program"))
        throw Error(fmt::format("PoCL failed and names no fault in the source; can it write to {}?",
                                poclCacheFolder().string()));
    if (!compiled.failure.empty() || goal == Goal::Executable)
        return program;
    program = load(unit, compiled.binary);
    // A failed link leaves no log, but a whole build does.
    return program ? std::move(program) : translate(unit, source, options, Goal::Executable, compiled);
}

ProgramHandle ProgramBuilder::load(const CompileUnit& unit, const std::string& binary) const
{
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    const std::size_t size = binary.size();
    cl_int code = CL_SUCCESS;
    ProgramHandle program(clCreateProgramWithBinary(m_context, 1, &m_device, &size, &bytes, nullptr, &code));
    cl_program loaded = program.get();
    if (code == CL_SUCCESS && goalFor(unit) == Goal::Object)
        program.reset(clLinkProgram(m_context, 1, &m_device, describeParameters, 1, &loaded, nullptr, nullptr, &code));
    else if (code == CL_SUCCESS)
        code = clBuildProgram(loaded, 1, &m_device, optionsOf(unit).c_str(), nullptr, nullptr);
    return code == CL_SUCCESS ? std::move(program) : nullptr;
}

/// Asked for an executable's binary, PoCL compiles for all blocks at once, which is slow and never runs. An object
/// costs nothing more, and another process links it in milliseconds. But linking forgets how to treat denormals.
ProgramBuilder::Goal ProgramBuilder::goalFor(const CompileUnit& unit) const
{
    const auto namesDenormals = [](const std::string& option) { return option.find("denorms") != std::string::npos; };
    return m_isPocl && std::ranges::none_of(unit.options, namesDenormals) ? Goal::Object : Goal::Executable;
}

ProgramHandle ProgramBuilder::translate(const CompileUnit& unit, const std::string& source, const std::string& options,
                                        Goal goal, Compiled& compiled) const
{
    // PoCL makes its folder only as it starts, and the user may have emptied the cache since.
    if (std::error_code problem; m_isPocl)
        std::filesystem::create_directories(poclCacheFolder(), problem);
    cl_int code = CL_SUCCESS;
    const char* text = source.data();
    const std::size_t size = source.size();
    ProgramHandle program(clCreateProgramWithSource(m_context, 1, &text, &size, &code));
    check(code, "clCreateProgramWithSource");

    code = goal == Goal::Object
               ? clCompileProgram(program.get(), 1, &m_device, options.c_str(), 0, nullptr, nullptr, nullptr, nullptr)
               : clBuildProgram(program.get(), 1, &m_device, options.c_str(), nullptr, nullptr);
    const auto log = query<std::string>(clGetProgramBuildInfo, program.get(), m_device, CL_PROGRAM_BUILD_LOG);
    compiled.failure.clear();
    compiled.log = trimmed(log).empty() ? "" : cappedLog(log);
    if (code == CL_INVALID_BUILD_OPTIONS || code == CL_INVALID_COMPILER_OPTIONS)
        compiled.failure = fmt::format("the OpenCL compiler rejects the options '{}'", fmt::join(unit.options, " "));
    else if (code != CL_SUCCESS)
        compiled.failure = firstError(log, unit);
    else
        compiled.binary = binaryOf(program.get());
    return program;
}

} // namespace ks::opencl
