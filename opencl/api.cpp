#include "opencl/api.h"

#include "core/base/error.h"

#include <fmt/core.h>

#define NAME_CASE(code)                                                                                                \
    case code: return #code

namespace ks::opencl {

std::string errorName(cl_int code)
{
    switch (code) {
        NAME_CASE(CL_DEVICE_NOT_AVAILABLE);
        NAME_CASE(CL_COMPILER_NOT_AVAILABLE);
        NAME_CASE(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        NAME_CASE(CL_OUT_OF_RESOURCES);
        NAME_CASE(CL_OUT_OF_HOST_MEMORY);
        NAME_CASE(CL_BUILD_PROGRAM_FAILURE);
        NAME_CASE(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        NAME_CASE(CL_INVALID_VALUE);
        NAME_CASE(CL_INVALID_COMMAND_QUEUE);
        NAME_CASE(CL_INVALID_BINARY);
        NAME_CASE(CL_INVALID_BUILD_OPTIONS);
        NAME_CASE(CL_INVALID_ARG_VALUE);
        NAME_CASE(CL_INVALID_ARG_SIZE);
        NAME_CASE(CL_INVALID_MEM_OBJECT);
        NAME_CASE(CL_INVALID_WORK_GROUP_SIZE);
        NAME_CASE(CL_INVALID_WORK_ITEM_SIZE);
        NAME_CASE(CL_INVALID_BUFFER_SIZE);
        NAME_CASE(CL_INVALID_GLOBAL_WORK_SIZE);
    default: return fmt::format("OpenCL error {}", code);
    }
}

void check(cl_int code, std::string_view call)
{
    if (code != CL_SUCCESS)
        throw Error(fmt::format("{} failed with {}", call, errorName(code)));
}

} // namespace ks::opencl
