#pragma once

#include "core/mapping/mapping_file.h"
#include "core/space/config.h"

namespace ks {

/// Whether the name ends as a file of mapping options does: .pbtxt, .textproto, .txtpb, .pb or .binpb.
bool isMappingOptionsFile(const std::filesystem::path& path);

/// Extents to use until the user gives some: 256 for each size of the tiling.
SizeList defaultExtents(const MappingOptions& options);

/// The finished space around mapping options. The ranges follow from the constants `extents` and `rank`.
KernelSpec mappingSpace(const MappingFile& mapping, const std::filesystem::path& path,
                        std::span<const NamedValue> constants);
KernelSpec readMappingSpace(const std::filesystem::path& path, std::span<const NamedValue> constants);
/// The config of mappingSpace() that stands for the options themselves.
Config configOfOptions(const KernelSpec& space, const MappingFile& mapping);

/// A finished spec whose one config is these options, with their tile map. Its constraints are the tuner's limits.
KernelSpec pinnedSpec(const MappingFile& mapping, const SizeList& extents);

/// Of a space around options or a spec with [mapping]; empty where the latter gives none.
SizeList extentsOf(const KernelSpec& spec);

/// Gives a spec with [mapping] the dimensions, grid and tiling of its options, and finishes it. The spec may use those
/// dimensions, so it comes unfinished; the ranges follow from its constants, so those come overridden.
void applyMapping(KernelSpec& spec);

/// A config of a space around options, or of a spec with [mapping], as options again. Reads the options' file.
MappingFile mappingOf(const KernelSpec& spec, const Config& config);

} // namespace ks
