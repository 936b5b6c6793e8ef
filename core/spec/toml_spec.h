#pragma once

#include "core/base/files.h"
#include "core/spec/kernel_spec.h"

namespace ks {

constexpr std::uintmax_t maxSpecBytes = 16 * mebibyte;
constexpr std::size_t maxDimensions = 256;
constexpr std::size_t maxValuesPerDimension = 1'000'000;

/// Reads the text of a kernel.toml into a finished spec. `file` names it in messages and anchors its paths.
KernelSpec parseTomlSpec(std::string_view text, const std::filesystem::path& file = "kernel.toml");

} // namespace ks
