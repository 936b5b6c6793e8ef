#include "opencl/context.h"

#include "core/base/text.h"
#include "core/measure/launch_checks.h"
#include "core/measure/pocl_cache.h"
#include "core/measure/source_text.h"
#include "core/measure/words.h"
#include "opencl/device_list.h"
#include "opencl/typedefs.h"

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

ContextHandle contextOn(cl_device_id device)
{
    cl_int code = CL_SUCCESS;
    ContextHandle context(clCreateContext(nullptr, 1, &device, nullptr, nullptr, &code));
    check(code, "clCreateContext");
    return context;
}

} // namespace

Context::Context(cl_device_id device, int index)
    : m_device(device), m_info(describe(device, index)), m_context(contextOn(device)),
      m_builder(handle(), device, m_info)
{
    cl_int code = CL_SUCCESS;
    m_queue.reset(clCreateCommandQueue(handle(), device, CL_QUEUE_PROFILING_ENABLE, &code));
    check(code, "clCreateCommandQueue");
}

Compiled Context::compile(const CompileUnit& unit, bool listing)
{
    if (unit.language != Language::OpenCl)
        return {.failure = "an OpenCL device needs a .cl source"};
    const std::string source = joinedSource(unit);
    Compiled compiled{.input = listing ? source : ""};
    ProgramHandle program = m_builder.build(unit, source, compiled);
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
    if (compilesAtLaunch()) {
        // Only here is a second compile cheap, as it makes no machine code.
        resolveTypedefs(m_builder, m_device, unit, source, compiled.kernels);
        trimPoclCacheNowAndThen(sha256Hex(source));
    }
    keep(compiled.binary, std::move(program));
    return compiled;
}

cl_program Context::programOf(const CompileUnit& unit, const Compiled& compiled)
{
    const auto kept = std::ranges::find_if(m_programs, [&](const auto& each) { return each.first == compiled.binary; });
    if (kept != m_programs.end())
        return kept->second.get();
    ProgramHandle program = m_builder.load(unit, compiled.binary);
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
