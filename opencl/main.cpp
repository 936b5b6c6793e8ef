#include "core/measure/pocl_cache.h"
#include "opencl/opencl_back_end.h"

int main(int count, char** arguments)
{
    ks::usePoclCacheFolder();
    ks::OpenClBackEnd backEnd;
    ks::serve(backEnd, {arguments, arguments + count});
}
