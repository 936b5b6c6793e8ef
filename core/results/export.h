#pragma once

#include "core/results/run_record.h"

#include <iosfwd>

namespace ks {

/// RunFile holds a run whole, for another copy of Kernelscope to import.
enum class ExportFormat { Csv, T4, RunFile };

/// Every result with its status. Only those that are `ok` have a time.
void exportRun(std::ostream& out, const RunRecord& record, ExportFormat format);

} // namespace ks
