#pragma once

#include "core/spec/kernel_spec.h"

namespace ks {

/// Reads the text of a T1 input file into a finished spec. `file` names it in messages and anchors its paths.
/// A fault in the space is an Error. One in the kernel's part only sets `whyNotRunnable`.
KernelSpec parseT1Spec(std::string_view text, const std::filesystem::path& file = "t1.json");

} // namespace ks
