#pragma once

#include "core/results/run_record.h"

namespace ks {

/// As readRecording, but other content is an Error.
RunRecord loadRunFile(const std::filesystem::path& file);

/// The record under another kernel or device name; an empty one changes nothing.
RunRecord renamed(RunRecord record, const std::string& kernel, const std::string& device);

/// `name` is a run's number in the store, "latest", or a file. An empty `store` is the user's own.
RunRecord loadRun(const std::string& name, const std::filesystem::path& store = {});

} // namespace ks
