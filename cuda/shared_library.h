#pragma once

#include <string>
#include <vector>

/// Declares a member that points to the function of the same name in `library`.
// NOLINTNEXTLINE(bugprone-macro-parentheses): the name is declared.
#define LIBRARY_FUNCTION(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(library.find(#name))

namespace ks::cuda {

/// A library that stays loaded for the life of the process.
class SharedLibrary {
public:
    /// Loads the first of these files that loads. Throws Error with the last one's cause.
    explicit SharedLibrary(const std::vector<std::string>& candidates);

    /// Throws Error where the library lacks it.
    void* find(const char* name) const;

private:
    void* m_handle = nullptr;
};

} // namespace ks::cuda
