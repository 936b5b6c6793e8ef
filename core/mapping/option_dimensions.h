#pragma once

#include "core/mapping/mapping_file.h"
#include "core/space/config.h"

namespace ks {

/// The problem that tuning ranges are cut to.
struct TuningExtents {
    SizeList extents;
    std::size_t rank = 1; ///< Of the input with the most axes.
};

/// The sizes worth trying: for each extent n and for 256, the powers of two p up to the first that covers n, and
/// n / p rounded up.
SizeList tuningSizes(const SizeList& extents);

/// How many values of a list are in use varies in a space for export, and is the options' own in a kernel's space.
enum class ListLengths { Vary, AsGiven };

/// The dimensions that stand for the options, each with its tuning range and the options' own value:
/// `tile_0`, `block_x`, `grid_x`, `unroll` and so on. Varying lengths add `tile_count`, `block_count` and `grid_count`.
struct OptionDimension {
    const Option* option;
    Dimension dimension;
    Value given;
};
std::vector<OptionDimension> optionDimensions(const MappingFile& mapping, const TuningExtents& problem,
                                              ListLengths lengths);

/// `options` with the config's values in place of its own.
MappingOptions withConfig(MappingOptions options, const KernelSpec& spec, const Config& config);

} // namespace ks
