find_package(OpenCL REQUIRED)

kernelscope_layer(opencl LAYERS measure PUBLIC OpenCL::OpenCL)
target_compile_definitions(ks_opencl PUBLIC CL_TARGET_OPENCL_VERSION=120)

add_executable(kscope-opencl main.cpp)
target_link_libraries(kscope-opencl PRIVATE ks_opencl)
