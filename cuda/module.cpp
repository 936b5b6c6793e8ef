#include "cuda/module.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace ks::cuda {
namespace {

constexpr std::uint64_t largestPortableCluster = 8;

std::string argumentBytes(const Argument& argument, std::span<Memory* const> buffers)
{
    if (const auto* scalar = std::get_if<Scalar>(&argument))
        return scalarBytes(*scalar);
    const auto* memory = static_cast<const DeviceAddress*>(buffers[std::get<BufferIndex>(argument).index]);
    const CUdeviceptr address = memory ? memory->start + memory->margin : 0;
    return {reinterpret_cast<const char*>(&address), sizeof address};
}

} // namespace

Allocation::Allocation(std::uint64_t bytes, std::uint64_t marginBytes)
{
    margin = marginBytes;
    const Driver& driver = Driver::get();
    driver.check(driver.cuMemAlloc(&start, bytes + 2 * margin), "allocating " + formatBytes(bytes));
}

Module::Module(const std::string& cubin)
{
    const Driver& driver = Driver::get();
    driver.check(driver.cuModuleLoadData(&m_module, cubin.data()), "loading the binary");
}

CUfunction Module::function(const std::string& loweredName) const
{
    const Driver& driver = Driver::get();
    CUfunction function = nullptr;
    driver.check(driver.cuModuleGetFunction(&function, m_module, loweredName.c_str()),
                 "finding the kernel " + loweredName);
    return function;
}

Region Module::variable(const std::string& loweredName)
{
    const Driver& driver = Driver::get();
    DeviceAddress& variable = m_variables[loweredName];
    std::size_t bytes = 0;
    driver.check(driver.cuModuleGetGlobal(&variable.start, &bytes, m_module, loweredName.c_str()),
                 "finding the device variable " + loweredName);
    return {&variable, 0, bytes};
}

BoundLaunch::BoundLaunch(CUfunction function, Launch launch, std::span<Memory* const> buffers, const DeviceInfo& device)
    : m_function(function), m_launch(std::move(launch))
{
    for (const Argument& argument : m_launch.arguments)
        m_arguments.push_back(argumentBytes(argument, buffers));
    checkParameterSizes();
    checkKernelLimits(m_launch, attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
                      attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES), device);

    // Only ever raised, as another launch of the same function may need more.
    if (std::cmp_greater(m_launch.sharedBytes, attribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)))
        allow(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, m_launch.sharedBytes);
    if (m_launch.cluster[0] * m_launch.cluster[1] * m_launch.cluster[2] > largestPortableCluster)
        allow(CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
}

int BoundLaunch::attribute(CUfunction_attribute name) const
{
    int value = 0;
    m_driver.check(m_driver.cuFuncGetAttribute(&value, name, m_function), "describing the kernel");
    return value;
}

void BoundLaunch::allow(CUfunction_attribute name, std::uint64_t value) const
{
    m_driver.check(m_driver.cuFuncSetAttribute(m_function, name, static_cast<int>(value)),
                   "raising the kernel's limits");
}

/// The driver copies as many bytes as each parameter has, so this also keeps it from reading past an argument.
void BoundLaunch::checkParameterSizes() const
{
    for (std::size_t index = 0; m_driver.cuFuncGetParamInfo && index < m_arguments.size(); ++index) {
        std::size_t offset = 0;
        std::size_t size = 0;
        m_driver.check(m_driver.cuFuncGetParamInfo(m_function, index, &offset, &size), "describing a parameter");
        if (size != m_arguments[index].size()) {
            refuse(fmt::format("argument {} has {}, but '{}' takes {} there", index,
                               countOf(m_arguments[index].size(), "byte"), m_launch.entry, size));
        }
    }
}

void BoundLaunch::enqueue()
{
    const auto narrow = [](std::uint64_t checked) { return static_cast<unsigned>(checked); };
    CUlaunchAttribute cluster{.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION};
    cluster.value.clusterDim = {narrow(m_launch.cluster[0]), narrow(m_launch.cluster[1]), narrow(m_launch.cluster[2])};
    const bool hasClusters = m_launch.cluster != Dim3{1, 1, 1};
    const CUlaunchConfig config{.gridDimX = narrow(m_launch.grid[0]),
                                .gridDimY = narrow(m_launch.grid[1]),
                                .gridDimZ = narrow(m_launch.grid[2]),
                                .blockDimX = narrow(m_launch.block[0]),
                                .blockDimY = narrow(m_launch.block[1]),
                                .blockDimZ = narrow(m_launch.block[2]),
                                .sharedMemBytes = narrow(m_launch.sharedBytes),
                                .hStream = nullptr,
                                .attrs = hasClusters ? &cluster : nullptr,
                                .numAttrs = hasClusters ? 1U : 0U};
    std::vector<void*> pointers(m_arguments.size());
    std::ranges::transform(m_arguments, pointers.begin(), [](std::string& bytes) { return bytes.data(); });
    m_driver.check(
        m_driver.cuLaunchKernelEx(&config, m_function, pointers.empty() ? nullptr : pointers.data(), nullptr),
        "the launch");
}

} // namespace ks::cuda
