#pragma once

#include "core/spec/kernel_spec.h"
#include "core/spec/toml_table.h"

namespace ks {

/// [dims.NAME]
Dimension readDimension(const TomlNode& table);

} // namespace ks
