// <kernelscope/portable.h> lets the CUDA source compile as OpenCL C.
#include "transpose.cu"
