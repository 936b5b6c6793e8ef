// <kernelscope/portable.h> lets the CUDA source compile as OpenCL C.
#include "scale.cu"
