// Lets a plain CUDA kernel compile as OpenCL C too. Mark each pointer to device memory with KS_GLOBAL, and give the
// spec a second source, a .cl file of one line that includes the .cu file.
#ifndef KERNELSCOPE_PORTABLE_H
#define KERNELSCOPE_PORTABLE_H

#ifdef __OPENCL_VERSION__
#define KS_GLOBAL __global

// clang-format off
#define __global__ __kernel
#define __device__ static
#define __shared__ __local
#define __launch_bounds__(threads)
#define __syncthreads() barrier(CLK_LOCAL_MEM_FENCE)
// clang-format on

#define KS_ALONG_AXES(query) ((uint3)((uint)query(0), (uint)query(1), (uint)query(2)))
#define threadIdx KS_ALONG_AXES(get_local_id)
#define blockIdx KS_ALONG_AXES(get_group_id)
#define blockDim KS_ALONG_AXES(get_local_size)
#define gridDim KS_ALONG_AXES(get_num_groups)
#else
#define KS_GLOBAL
#endif

#endif // KERNELSCOPE_PORTABLE_H
