#pragma once

#include <optional>
#include <string_view>

// What the brackets and quotes of JSON text tell, even where a parser would refuse it.

namespace ks {

enum class RecordingFormat { KernelTuner, T4, Ktt, Launchbound, RunFile };

/// By the first top-level key that only a recording has.
std::optional<RecordingFormat> formatOf(std::string_view json);

bool isCutShort(std::string_view json);

/// For a Kernel Tuner cache that was never closed, the length up to its last whole entry; two braces complete it.
/// Nothing where that would drop more than a half-written last line.
std::optional<std::size_t> wholeEntriesEnd(std::string_view json);

} // namespace ks
