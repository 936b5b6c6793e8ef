cmake_minimum_required(VERSION 3.25)
project(Kernelscope VERSION 0.1.0 DESCRIPTION "Explorer and profiler for GPU kernel spaces" LANGUAGES C CXX)

option(KERNELSCOPE_WINDOW "Build the window" ON)
option(KERNELSCOPE_CUDA "Build the CUDA worker where the CUDA Toolkit is found" ON)
option(KERNELSCOPE_TESTS "Define the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(KERNELSCOPE_SANITIZE "Build with ASan and UBSan, ready for libFuzzer; needs Clang" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/PrecompiledHeaders.cmake)
include(cmake/Layers.cmake)

# The build folder has the shape of an installation, so programs find their files one way only.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/share/doc/kernelscope SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources ${PROJECT_BINARY_DIR}/share/kernelscope SYMBOLIC)

add_subdirectory(core)
add_subdirectory(opencl)
if(KERNELSCOPE_CUDA AND CUDAToolkit_FOUND)
  add_subdirectory(cuda)
else()
  message(STATUS "Without the CUDA Toolkit, kscope-cuda is not built")
endif()
add_subdirectory(app/cli)
if(KERNELSCOPE_WINDOW)
  add_subdirectory(app/gui)
endif()

include(cmake/Install.cmake)

if(KERNELSCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()
