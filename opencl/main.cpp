#include "opencl/opencl_back_end.h"
#include "opencl/pocl_cache.h"

int main(int count, char** arguments)
{
    ks::opencl::ownPoclCache();
    ks::OpenClBackEnd backEnd;
    ks::serve(backEnd, {arguments, arguments + count});
}
