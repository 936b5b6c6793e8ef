#pragma once

#include "tests/workers/worker_client.h"

namespace ks::test {

/// Kernels, right and faulty, that mean the same in CUDA and in OpenCL C. One text, so that it is compiled once.
inline constexpr const char* realKernels = R"(
#ifdef __OPENCL_VERSION__
#define KERNEL __kernel void
#define GLOBAL __global
#define ID ((int)get_global_id(0))
#else
#define KERNEL extern "C" __global__ void
#define GLOBAL
#define ID ((int)(blockIdx.x * blockDim.x + threadIdx.x))
#endif
#define OUT_IN GLOBAL float* out, GLOBAL float* in

enum { RIGHT, DROPS_TERMS, WRITES_NAN, UNDERRUNS, WILD, HANGS, ACCUMULATES, PRINTS, STRAYS_LATER };

KERNEL sum(OUT_IN, int count, int fault)
{
    if (ID >= count)
        return;
    if (fault == STRAYS_LATER && out[ID] == out[ID])
        out[count] = 0;
    float total = fault == ACCUMULATES ? out[ID] : 0;
    for (int term = 0; term < (fault == DROPS_TERMS ? 63 : 64); ++term)
        total += in[ID + term];
    out[ID] = fault == WRITES_NAN && ID == 17 ? sqrt(-1 - fabs(total)) : total;
    if (fault == UNDERRUNS)
        out[-2] = total;
    if (fault == WILD)
        out[ID + (long)count * 1000000000] = total;
    while (fault == HANGS)
        ((volatile GLOBAL float*)out)[0] = total;
    for (int line = 0; fault == PRINTS && line < 4; ++line)
        printf("thread %d says hello\n", ID);
}

KERNEL clobber(OUT_IN, int count, int fault)
{
    in[ID] = 7;
}

KERNEL square(GLOBAL float* x, GLOBAL float* scratch)
{
    while (x[ID] != 3 || scratch[ID] != 0)
        ((volatile GLOBAL float*)scratch)[1000000000000] = 1;
    x[ID] *= x[ID];
    scratch[ID] = 1;
}

KERNEL bytes(GLOBAL unsigned char* out, int skipped)
{
    if (ID != skipped)
        out[ID] = ID;
}

KERNEL traced(GLOBAL unsigned* trace, GLOBAL float* out)
{
    if (trace)
        trace[ID] = ID + 1;
    out[ID] = 1;
}
)";

enum class Fault { Right, DropsTerms, WritesNan, Underruns, Wild, Hangs, Accumulates, Prints, StraysLater };

} // namespace ks::test
