#include "cuda/cuda_back_end.h"

int main(int count, char** arguments)
{
    ks::CudaBackEnd backEnd;
    ks::serve(backEnd, {arguments, arguments + count});
}
