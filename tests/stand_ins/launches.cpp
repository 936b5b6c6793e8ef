#include "tests/stand_ins/gpu.h"

#include <cstring>

using namespace ks::stand_in;

struct CUfunc_st : Kernel {};

struct CUmod_st {
    std::map<std::string, CUfunc_st> functions;
    std::map<std::string, CUdeviceptr> variables;
};

struct CUevent_st {
    std::optional<std::uint64_t> nanoseconds;
};

namespace {

constexpr std::uint64_t launchGapNanoseconds = 3000;

int deviceFigure(CUdevice_attribute attribute)
{
    int value = 0;
    cuDeviceGetAttribute(&value, attribute, 100);
    return value;
}

int dynamicSharedLimit(const Kernel& kernel)
{
    return kernel.dynamicSharedLimit.value_or((48 << 10) - kernel.staticSharedBytes);
}

CUresult validate(const CUlaunchConfig& config, const Kernel& kernel)
{
    if (config.gridDimX * config.gridDimY * config.gridDimZ == 0 || config.gridDimY > 65535 ||
        config.gridDimZ > 65535 || config.blockDimX * config.blockDimY * config.blockDimZ > 1024 ||
        static_cast<int>(config.sharedMemBytes) > dynamicSharedLimit(kernel))
        return CUDA_ERROR_INVALID_VALUE;
    for (const CUlaunchAttribute& attribute : std::span(config.attrs, config.numAttrs)) {
        require(attribute.id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, "the stand-in lacks a launch attribute");
        const auto [x, y, z] = attribute.value.clusterDim;
        journal("cluster " + std::to_string(x * y * z));
        if (!scenarioHas("hopper") || config.gridDimX % x != 0 || x * y * z > (kernel.allowsLargeClusters ? 16U : 8U))
            return CUDA_ERROR_INVALID_CLUSTER_SIZE;
    }
    return CUDA_SUCCESS;
}

} // namespace

CUresult cuModuleLoadData(CUmodule* module, const void* image)
{
    const std::optional<Cubin> cubin = readCubin(static_cast<const char*>(image));
    if (gpu.status() != CUDA_SUCCESS || !cubin)
        return cubin ? gpu.status() : CUDA_ERROR_INVALID_IMAGE;
    *module = new CUmod_st;
    for (const auto& [name, kernel] : cubin->kernels)
        (*module)->functions[name] = {kernel};
    for (const auto& [name, bytes] : cubin->variableSizes) {
        if (bytes > 0)
            (*module)->variables[name] = gpu.allocate(bytes);
    }
    return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module)
{
    gpu.wait();
    for (const auto& [name, address] : module->variables)
        gpu.memory.erase(address);
    delete module;
    return gpu.status();
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name)
{
    if (!module->functions.contains(name))
        return CUDA_ERROR_NOT_FOUND;
    *function = &module->functions.at(name);
    return gpu.status();
}

CUresult cuModuleGetGlobal(CUdeviceptr* address, std::size_t* bytes, CUmodule module, const char* name)
{
    if (!module->variables.contains(name))
        return CUDA_ERROR_NOT_FOUND;
    *address = module->variables.at(name);
    *bytes = gpu.memory.at(*address).size();
    return gpu.status();
}

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function)
{
    const std::map<CUfunction_attribute, int> figures{
        {CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1024},
        {CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function->staticSharedBytes},
        {CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, dynamicSharedLimit(*function)}};
    *value = figures.at(attribute);
    return gpu.status();
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value)
{
    if (attribute == CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED) {
        function->allowsLargeClusters = value != 0;
        return gpu.status();
    }
    require(attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, "the stand-in lacks a function attribute");
    if (value + function->staticSharedBytes > deviceFigure(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN))
        return CUDA_ERROR_INVALID_VALUE;
    journal("opt-in " + std::to_string(value));
    function->dynamicSharedLimit = value;
    return gpu.status();
}

CUresult cuFuncGetParamInfo(CUfunction function, std::size_t index, std::size_t* offset, std::size_t* size)
{
    if (!offset || !function->parameterSizes.contains(index))
        return CUDA_ERROR_INVALID_VALUE;
    *offset = 0;
    *size = function->parameterSizes.at(index);
    return gpu.status();
}

CUresult cuLaunchKernelEx(const CUlaunchConfig* config, CUfunction function, void** arguments, void** extra)
{
    require(!extra && (arguments || function->parameterSizes.empty()), "arguments must come as an array");
    if (const CUresult result = validate(*config, *function); result != CUDA_SUCCESS)
        return result;
    KernelRun run{function->name, *config};
    for (const auto& [index, size] : function->parameterSizes)
        std::memcpy(&run.arguments.emplace_back(), arguments[index], std::min(size, sizeof(std::uint64_t)));

    // Other calls take correlation IDs too, so those of launches have gaps.
    static std::uint32_t calls = 0;
    const std::uint32_t correlation = calls += 3;
    if (tracing().launched)
        tracing().launched(correlation);
    return gpu.enqueue([run, correlation] {
        const std::uint64_t start = gpu.nanoseconds += launchGapNanoseconds;
        gpu.stickyError = pretendToRun(run, gpu.poisoned);
        if (!run.isProbe())
            gpu.poisoned.clear();
        gpu.nanoseconds += run.nanoseconds();
        if (tracing().finished)
            tracing().finished(correlation, start, gpu.nanoseconds);
    });
}

CUresult cuEventCreate(CUevent* event, unsigned flags)
{
    require((flags & CU_EVENT_DISABLE_TIMING) == 0, "an event without timing cannot time");
    static std::deque<CUevent_st> events;
    *event = &events.emplace_back();
    return gpu.status();
}

CUresult cuEventRecord(CUevent event, CUstream)
{
    event->nanoseconds.reset();
    return gpu.enqueue([event] { event->nanoseconds = gpu.nanoseconds; });
}

CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end)
{
    require(start->nanoseconds && end->nanoseconds, "an event is read before it is reached");
    *milliseconds = static_cast<float>(*end->nanoseconds - *start->nanoseconds) / 1e6F;
    return gpu.status();
}
