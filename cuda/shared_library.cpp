#include "cuda/shared_library.h"

#include "core/base/error.h"

#include <dlfcn.h>

namespace ks::cuda {

SharedLibrary::SharedLibrary(const std::vector<std::string>& candidates)
{
    for (const std::string& file : candidates) {
        m_handle = dlopen(file.c_str(), RTLD_LAZY);
        if (m_handle)
            return;
    }
    throw Error(dlerror());
}

void* SharedLibrary::find(const char* name) const
{
    if (void* address = dlsym(m_handle, name))
        return address;
    throw Error(dlerror());
}

} // namespace ks::cuda
