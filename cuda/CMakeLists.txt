# NVIDIA's libraries are loaded at run time, so that the worker starts without them and can say which is missing.
kernelscope_layer(cuda LAYERS measure PUBLIC ${CMAKE_DL_LIBS})
target_include_directories(ks_cuda SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS}
                                                 ${CUDAToolkit_LIBRARY_ROOT}/extras/CUPTI/include)
cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH toolkit)
set_property(SOURCE toolkit.cpp PROPERTY COMPILE_DEFINITIONS KERNELSCOPE_CUDA_FOLDER="${toolkit}")

add_executable(kscope-cuda main.cpp)
target_link_libraries(kscope-cuda PRIVATE ks_cuda)
