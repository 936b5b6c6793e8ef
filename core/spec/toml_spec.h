#pragma once

#include "core/spec/kernel_spec.h"

namespace ks {

/// Reads the text of a kernel.toml. `file` names it in messages and anchors its paths.
/// The spec is finished, unless it has a [mapping], which adds names first. `constants` replace the file's.
KernelSpec parseTomlSpec(std::string_view text, const std::filesystem::path& file = "kernel.toml",
                         std::span<const NamedValue> constants = {});

} // namespace ks
