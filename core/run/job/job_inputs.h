#pragma once

#include "core/run/job/unit_resolver.h"

namespace ks {

/// Every expression whose value ends up in the unit, its launches or their arguments.
std::vector<Expression> inputsOf(const KernelSpec& spec, const UnitResolver& units);

/// Text that changes with every edit of the unit's files, or of the spec's account of its launches and arguments.
std::string versionTextOf(const KernelSpec& spec, const UnitResolver& units);

/// Whether it reads a dimension that has several values.
bool varies(const KernelSpec& spec, const Expression& expression);
/// Whether that is so of anything that the tile header's macros come from.
bool planVaries(const KernelSpec& spec);

} // namespace ks
