#include "core/measure/launch_checks.h"

#include "core/base/text.h"
#include "core/measure/elements.h"
#include "core/measure/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

/// The element type that a declaration names, whatever its sign; nothing for a vector, a struct or an alias.
std::optional<ElementType> elementTypeIn(std::string_view declaration)
{
    using enum ElementType;
    static const std::map<std::string_view, ElementType> known{{"bool", U8},
                                                               {"char", I8},
                                                               {"uchar", U8},
                                                               {"short", I16},
                                                               {"ushort", U16},
                                                               {"int", I32},
                                                               {"uint", U32},
                                                               {"long", I64},
                                                               {"ulong", U64},
                                                               {"half", F16},
                                                               {"__half", F16},
                                                               {"__nv_bfloat16", BF16},
                                                               {"__nv_fp8_e4m3", F8E4M3},
                                                               {"__nv_fp8_e5m2", F8E5M2},
                                                               {"float", F32},
                                                               {"double", F64}};
    if (declaration.find_first_of("<([") != std::string_view::npos || std::ranges::count(declaration, '*') > 1)
        return std::nullopt;
    for (const std::string_view word : wordsOf(declaration)) {
        if (const auto found = known.find(word); found != known.end())
            return found->second;
    }
    return std::nullopt;
}

bool isPointer(std::string_view declaration)
{
    const std::size_t star = declaration.rfind('*');
    return star != std::string_view::npos && !contains(declaration.substr(star), ">");
}

bool accepts(std::string_view parameter, const Scalar& scalar)
{
    const std::optional<ElementType> type = elementTypeIn(parameter);
    if (isPointer(parameter))
        return false;
    if (!type)
        return true;
    return isFloat(*type) || isFloat(scalar.type) ? *type == scalar.type : sizeOf(*type) == sizeOf(scalar.type);
}

/// Kernels often read memory as bytes, or as integers at least as wide, so only other readings count as mistakes.
bool accepts(std::string_view parameter, const Buffer& buffer)
{
    const std::optional<ElementType> type = elementTypeIn(parameter);
    if (parameter == "sampler_t" || (parameter.starts_with("image") && parameter.ends_with("_t")))
        return false;
    if (!type || buffer.role == BufferRole::Trace)
        return true;
    if (!isPointer(parameter))
        return false;
    if (buffer.role == BufferRole::Scratch || sizeOf(buffer.type) == 1)
        return true;
    return isFloat(*type) ? *type == buffer.type : sizeOf(*type) == 1 || sizeOf(*type) >= sizeOf(buffer.type);
}

std::vector<std::string> passedParameters(const KernelInfo& kernel)
{
    std::vector<std::string> parameters = kernel.parameterTypes;
    std::erase_if(parameters, isLocalPointer);
    return parameters;
}

Count productOf(const Dim3& extents)
{
    return Count(extents[0]) * extents[1] * extents[2];
}

void checkAxes(std::string_view what, std::string_view noun, const Dim3& extents, const Dim3& limits)
{
    for (std::size_t axis = 0; axis < extents.size(); ++axis) {
        const std::string has = fmt::format("the {} has {} along {}", what, countOf(extents[axis], noun), "xyz"[axis]);
        if (extents[axis] == 0)
            refuse(has);
        if (extents[axis] > limits[axis])
            refuse(fmt::format("{}; the device's limit is {}", has, groupDigits(limits[axis])));
    }
}

/// A suffix ties code to one capability ("a") or to one major version ("f").
struct Need {
    int capability = 0;
    std::string suffix;

    explicit Need(std::string_view text)
    {
        const std::string_view minor = text.substr(text.find('.') + 1);
        capability = static_cast<int>(leadingNumber(text) * 10 + (minor == text ? 0 : leadingNumber(minor)));
        suffix = text.substr(text.find_last_of("0123456789") + 1);
    }

    bool isMetBy(int device) const
    {
        return suffix == "a" ? device == capability
                             : device >= capability && (suffix.empty() || device / 10 == capability / 10);
    }
};

} // namespace

std::string architectureFor(const CompileUnit& unit, int capability)
{
    const Need need(unit.capability);
    return fmt::format("{}{}", need.isMetBy(capability) ? capability : need.capability, need.suffix);
}

void checkCapability(const CompileUnit& unit, const DeviceInfo& device)
{
    if (unit.language != Language::OpenCl && !Need(unit.capability).isMetBy(device.capability)) {
        refuse(fmt::format("the kernel needs compute capability {}; the device has {}.{}", unit.capability,
                           device.capability / 10, device.capability % 10));
    }
}

void refuse(std::string cause)
{
    throw ConfigFailure(Status::Refused, std::move(cause));
}

bool isLocalPointer(std::string_view parameterType)
{
    return parameterType.starts_with("__local ");
}

void checkLimits(const Launch& launch, const DeviceInfo& device)
{
    if (productOf(launch.block) > device.maxBlockThreads) {
        refuse(fmt::format("the block has {}; the device's limit is {}", countOf(productOf(launch.block), "thread"),
                           groupDigits(device.maxBlockThreads)));
    }
    checkAxes("block", "thread", launch.block, device.maxBlock);
    checkAxes("grid", "cube", launch.grid, device.maxGrid);
    if (launch.cluster == Dim3{1, 1, 1})
        return;
    if (device.capability < 90)
        refuse("clusters need a CUDA device of compute capability 9.0 or later");
    for (std::size_t axis = 0; axis < launch.grid.size(); ++axis) {
        if (launch.cluster[axis] == 0 || launch.grid[axis] % launch.cluster[axis] != 0) {
            refuse(fmt::format("clusters of {} do not divide the grid's {} along {}", launch.cluster[axis],
                               countOf(launch.grid[axis], "cube"), "xyz"[axis]));
        }
    }
}

void checkKernelLimits(const Launch& launch, std::uint64_t maxThreads, std::uint64_t staticSharedBytes,
                       const DeviceInfo& device)
{
    if (productOf(launch.block) > maxThreads) {
        refuse(fmt::format("the block has {}; with its registers and launch bounds, '{}' allows {}",
                           countOf(productOf(launch.block), "thread"), launch.entry, groupDigits(maxThreads)));
    }
    if (const Count shared = Count(launch.sharedBytes) + staticSharedBytes; shared > device.sharedBytesOptIn) {
        refuse(fmt::format("the block needs {} bytes of shared memory ({}); the device's limit is {} ({})",
                           groupDigits(shared), formatBytes(shared.clamped()), groupDigits(device.sharedBytesOptIn),
                           formatBytes(device.sharedBytesOptIn)));
    }
}

void checkArgumentCount(const Launch& launch, const KernelInfo& kernel)
{
    const std::vector<std::string> parameters = passedParameters(kernel);
    if (parameters.size() < kernel.parameterTypes.size() && launch.sharedBytes == 0)
        refuse(fmt::format("'{}' takes a __local pointer, so the launch needs shared_bytes", launch.entry));
    if (parameters.size() != launch.arguments.size()) {
        refuse(fmt::format("'{}' takes {} ({}), but the launch passes {}", launch.entry,
                           countOf(parameters.size(), "argument"), fmt::join(parameters, ", "),
                           launch.arguments.size()));
    }
}

void checkArguments(const Launch& launch, const KernelInfo& kernel, std::span<const Buffer> buffers)
{
    checkArgumentCount(launch, kernel);
    const std::vector<std::string> parameters = passedParameters(kernel);
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const auto* scalar = std::get_if<Scalar>(&launch.arguments[index]);
        const Buffer* buffer = scalar ? nullptr : &buffers[std::get<BufferIndex>(launch.arguments[index]).index];
        if (!(scalar ? accepts(parameters[index], *scalar) : accepts(parameters[index], *buffer))) {
            refuse(fmt::format("argument {} is a {} of {}, but '{}' takes {} there", index,
                               scalar ? "scalar" : "buffer", nameOf(scalar ? scalar->type : buffer->type), launch.entry,
                               parameters[index]));
        }
    }
}

void checkMemory(std::span<const Buffer> buffers, const DeviceInfo& device)
{
    Count total;
    for (const Buffer& buffer : buffers) {
        const Count bytes = Count(buffer.length) * sizeOf(buffer.type);
        if (bytes > device.maxBufferBytes) {
            refuse(fmt::format("{} needs {}; the device's limit for a buffer is {}", buffer.name,
                               formatBytes(bytes.clamped()), formatBytes(device.maxBufferBytes)));
        }
        total += buffer.role == BufferRole::In || buffer.role == BufferRole::InOut ? bytes * 2 : bytes;
    }
    if (total > device.memoryBytes) {
        refuse(fmt::format("the buffers need {}, with a spare copy of each input; the device has {}",
                           formatBytes(total.clamped()), formatBytes(device.memoryBytes)));
    }
}

std::string scalarBytes(const Scalar& scalar)
try {
    return elementBytes(scalar.type, scalar.value);
} catch (const Error& error) {
    refuse("in an argument, " + error.cause());
}

const KernelInfo& kernelOf(const Launch& launch, const Compiled& compiled)
{
    const auto found = std::ranges::find(compiled.kernels, launch.entry, &KernelInfo::entry);
    if (found == compiled.kernels.end())
        throw Error(fmt::format("the binary was not compiled with the kernel '{}'", launch.entry));
    return *found;
}

} // namespace ks
