#pragma once

#include "core/spec/kernel_spec.h"

namespace ks {

/// Whether the name ends as a file of mapping options does: .pbtxt, .textproto, .txtpb, .pb or .binpb.
bool isMappingOptionsFile(const std::filesystem::path& path);

/// The finished space around a file of mapping options. The ranges follow from the constants `extents` and `rank`.
KernelSpec readMappingSpace(const std::filesystem::path& path, std::span<const NamedValue> constants);

/// Gives a spec with [mapping] the dimensions, grid and tiling of its options, and finishes it. The spec may use those
/// dimensions, so it comes unfinished; the ranges follow from its constants, so those come overridden.
void applyMapping(KernelSpec& spec);

} // namespace ks
