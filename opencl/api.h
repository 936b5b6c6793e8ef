#pragma once

#include <CL/cl.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

namespace ks::opencl {

/// "CL_OUT_OF_RESOURCES"
std::string errorName(cl_int code);
/// Throws Error.
void check(cl_int code, std::string_view call);

template <class Handle, cl_int (*release)(Handle)>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, std::integral_constant<decltype(release), release>>;

using ContextHandle = Owned<cl_context, clReleaseContext>;
using QueueHandle = Owned<cl_command_queue, clReleaseCommandQueue>;
using MemoryHandle = Owned<cl_mem, clReleaseMemObject>;
using ProgramHandle = Owned<cl_program, clReleaseProgram>;
using KernelHandle = Owned<cl_kernel, clReleaseKernel>;
using EventHandle = Owned<cl_event, clReleaseEvent>;

/// Calls one of the clGet...Info functions with the arguments that come before the size.
template <class T, class Getter, class... Subject>
T query(Getter get, Subject... subject)
{
    T value{};
    if constexpr (std::is_same_v<T, std::string>) {
        std::size_t size = 0;
        check(get(subject..., 0, nullptr, &size), "a query");
        value.resize(size);
        check(get(subject..., size, value.data(), nullptr), "a query");
        value.erase(value.find_last_not_of('\0') + 1);
    } else {
        check(get(subject..., sizeof(T), static_cast<void*>(&value), nullptr), "a query");
    }
    return value;
}

} // namespace ks::opencl
