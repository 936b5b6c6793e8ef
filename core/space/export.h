#pragma once

#include "core/space/column.h"
#include "core/space/row_source.h"

#include <iosfwd>

namespace ks {

/// "-Dtm=64 -Dtn=32": the dimensions that can be macros and the [defines], quoted for a shell where needed.
std::string configFlags(const KernelSpec& spec, const Config& config);
/// {"tm": 64, "tn": 32}
std::string configJson(const KernelSpec& spec, const Config& config);
/// A value as JSON.
std::string valueJson(const Value& value);

enum class RowFormat {
    Text, ///< ID, a tab and the config, then a tab and `name=value` for each column.
    Csv,  ///< A header row, then the ID, the dimensions and the columns.
    Json, ///< An array with one {"id", "config", "columns"} a line; "columns" only if there are any.
};

/// Streams every row in constant memory; selectRows() picks a part. A column with no value for a row is empty, or
/// null. A stream that fails is an Error.
void writeRows(std::ostream& out, const Rows& rows, RowFormat format, std::span<const Column> columns = {},
               const Progress& progress = {});

} // namespace ks
