kernelscope_layer(target LAYERS tile)

# NVIDIA's occupancy calculator is a header and needs no library.
if(KERNELSCOPE_CUDA AND CUDAToolkit_FOUND)
  target_include_directories(ks_target SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  set_source_files_properties(occupancy.cpp PROPERTIES COMPILE_DEFINITIONS KERNELSCOPE_HAS_CUDA_OCCUPANCY)
endif()
