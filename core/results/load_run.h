#pragma once

#include "core/results/store.h"

namespace ks {

/// As readRecording, but other content is an Error.
RunRecord loadRunFile(const std::filesystem::path& file);

/// The record under another kernel or device name; an empty one changes nothing.
RunRecord renamed(RunRecord record, const std::string& kernel, const std::string& device);

/// Whether a word is a kernel.toml or its folder, and so stands for any number of runs.
bool namesSpec(const std::string& name);
/// `spec` is a kernel.toml or its folder.
bool isRunOf(const RunSummary& run, const std::filesystem::path& spec);

/// `name` is a run's number in the store, "latest", or a file. An empty `store` is the user's own.
RunRecord loadRun(const std::string& name, const std::filesystem::path& store = {});

} // namespace ks
