#pragma once

#include "core/run/job/source_tree.h"

namespace ks {

/// One line for a POSIX shell that compiles the unit from the user's own files, with nvcc or clang.
/// `capability` is the device's: 90, or 0 for the one of the machine that runs the command.
std::string compileCommandOf(const CompileUnit& unit, const SourceTree& sources, int capability);

} // namespace ks
