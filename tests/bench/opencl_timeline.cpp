// An OpenCL layer (OPENCL_LAYERS) that notes when any program is in the compiler or in a kernel, so that two tuners
// can be charged alike for the rest. It appends "build|KERNEL start end", in seconds, to the file OPENCL_TIMELINE.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cstring>
#include <memory>

namespace {

const cl_icd_dispatch* below = nullptr;
cl_icd_dispatch ours;

double now()
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void note(std::string_view what, double start, double end)
{
    static const int file = open(std::getenv("OPENCL_TIMELINE"), O_CREAT | O_APPEND | O_WRONLY, 0600);
    const std::string line = fmt::format("{} {:.6f} {:.6f}\n", what, start, end);
    std::ignore = write(file, line.data(), line.size());
}

template <auto Function, typename... Arguments>
auto compiling(Arguments... arguments)
{
    const double start = now();
    const auto status = (below->*Function)(arguments...);
    note("build", start, now());
    return status;
}

struct Enqueued {
    std::array<char, 256> kernel{};
    double at = now();
};

/// From submission, not from the start: in between, PoCL finishes compiling a kernel at its first launch.
void CL_CALLBACK kernelEnded(cl_event event, cl_int, void* data)
{
    const std::unique_ptr<Enqueued> launch(static_cast<Enqueued*>(data));
    const auto seconds = [event](cl_profiling_info moment) {
        cl_ulong nanoseconds = 0;
        below->clGetEventProfilingInfo(event, moment, sizeof nanoseconds, &nanoseconds, nullptr);
        return static_cast<double>(nanoseconds) * 1e-9;
    };
    const double toHost = launch->at - seconds(CL_PROFILING_COMMAND_QUEUED);
    note(launch->kernel.data(), toHost + seconds(CL_PROFILING_COMMAND_SUBMIT),
         toHost + seconds(CL_PROFILING_COMMAND_END));
}

cl_int enqueueKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset, const size_t* global,
                     const size_t* local, cl_uint waitCount, const cl_event* waitFor, cl_event* event)
{
    auto launch = std::make_unique<Enqueued>();
    below->clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, launch->kernel.size(), launch->kernel.data(), nullptr);
    const cl_int status =
        below->clEnqueueNDRangeKernel(queue, kernel, axes, offset, global, local, waitCount, waitFor, event);
    if (status == CL_SUCCESS && event)
        below->clSetEventCallback(*event, CL_COMPLETE, kernelEnded, launch.release());
    return status;
}

} // namespace

cl_int clGetLayerInfo(cl_layer_info name, size_t /*size*/, void* value, size_t* sizeOut)
{
    if (name != CL_LAYER_API_VERSION)
        return CL_INVALID_VALUE;
    if (value)
        *static_cast<cl_layer_api_version*>(value) = CL_LAYER_API_VERSION_100;
    if (sizeOut)
        *sizeOut = sizeof(cl_layer_api_version);
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* entriesOut, const cl_icd_dispatch** layer)
{
    *entriesOut = std::min<cl_uint>(entries, sizeof ours / sizeof(void*));
    std::memcpy(&ours, target, *entriesOut * sizeof(void*));
    below = target;
    ours.clBuildProgram = compiling<&cl_icd_dispatch::clBuildProgram>;
    ours.clCompileProgram = compiling<&cl_icd_dispatch::clCompileProgram>;
    ours.clLinkProgram = compiling<&cl_icd_dispatch::clLinkProgram>;
    ours.clGetProgramInfo = compiling<&cl_icd_dispatch::clGetProgramInfo>; // Asking PoCL for a binary compiles.
    ours.clEnqueueNDRangeKernel = enqueueKernel;
    *layer = &ours;
    return CL_SUCCESS;
}
