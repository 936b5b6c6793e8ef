#pragma once

#include "core/results/run_record.h"

#include <iosfwd>

namespace ks {

constexpr std::string_view runFileFormat = "kernelscope-run";
constexpr int runFileVersion = 1;

/// A result as the run file holds it.
std::string resultJson(const KernelSpec& spec, const Result& result);

/// All of a run but its number, its spec's path and its keys, as JSON with one result a line.
void writeRunFile(std::ostream& out, const RunRecord& record);

} // namespace ks
