#pragma once

#include "core/base/files.h"
#include "core/results/run_record.h"
#include "core/space/row_source.h"

namespace ks {

/// For the file and, if it is gzipped, for what it unpacks to.
constexpr std::uintmax_t maxRecordingBytes = 1024 * mebibyte;

/// Reads a Kernel Tuner cache, T4, KTT or launchbound results, or a run file, gzipped or not.
/// Gives nothing for other content, such as a T1 input. The record's spec is finished, with the origin Recording.
std::optional<RunRecord> readRecording(const std::filesystem::path& file);
/// As readRecording, from the file's bytes.
std::optional<RunRecord> parseRecording(std::string bytes, const std::filesystem::path& file);

/// The record's configs, in canonical order.
Rows recordedRows(const RunRecord& record);

} // namespace ks
