#pragma once

#include "core/spec/tiling_spec.h"
#include "core/spec/toml_table.h"

namespace ks {

TilingSpec readTiling(const TomlNode& table);
LoadSpec readLoad(const TomlNode& table);

} // namespace ks
