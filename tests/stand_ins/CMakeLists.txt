# Libraries that answer to the names of NVIDIA's driver and CUPTI, for tests that put this folder in LD_LIBRARY_PATH.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/stand_ins)
get_target_property(cuda_headers ks_cuda INTERFACE_INCLUDE_DIRECTORIES)
include_directories(SYSTEM ${cuda_headers})
include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-O0)

add_library(stand_in_driver SHARED cubin.cpp devices.cpp entry_points.cpp kernels.cpp launches.cpp memory.cpp scenario.cpp)
set_target_properties(stand_in_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)

add_library(stand_in_cupti SHARED cupti.cpp)
target_link_libraries(stand_in_cupti PRIVATE stand_in_driver)
set_target_properties(stand_in_cupti PROPERTIES OUTPUT_NAME cupti SOVERSION ${CUDAToolkit_VERSION_MAJOR})

add_custom_target(stand_ins DEPENDS stand_in_driver stand_in_cupti)
