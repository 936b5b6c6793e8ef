#pragma once

#include "core/spec/kernel_spec.h"

namespace ks {

/// Reads the text of a kernel.toml. `file` names it in messages and anchors its paths.
/// The spec is finished, unless it has a [mapping]: that adds names first.
KernelSpec parseTomlSpec(std::string_view text, const std::filesystem::path& file = "kernel.toml");

} // namespace ks
