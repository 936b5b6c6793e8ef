#pragma once

#include "core/spec/bench_spec.h"
#include "core/spec/toml_table.h"

namespace ks {

/// [bench], less its `elements`, which is a constant. The main launch's entry comes from [kernel].
BenchSpec readBench(const TomlNode& table);
ReferenceSpec readReference(const TomlNode& table, std::size_t argumentCount);
/// The table's `source`: one file, or a list with one a back end.
std::vector<std::filesystem::path> readSources(const TomlNode& table);

} // namespace ks
