#pragma once

#include "core/spec/kernel_spec.h"

namespace ks {

/// A kernel.toml with the same rows, IDs and jobs as a spec that was read from a T1 file.
/// Its paths are relative to `folder`, or absolute where that is empty.
std::string t1AsToml(const KernelSpec& spec, const std::filesystem::path& folder);

/// An argument's `kind`: "in_f32".
std::string kindName(ArgumentKind kind, ElementType type);

/// The text in quotes, as TOML writes a string.
std::string tomlString(std::string_view text);

/// Writes a file that does not exist yet. One that does is an Error, and is left as it is.
void writeNewFile(const std::filesystem::path& path, std::string_view text);

} // namespace ks
