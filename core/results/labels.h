#pragma once

#include "core/results/analysis.h"

namespace ks {

/// The device's model, or "an unnamed device".
std::string deviceLabel(const RunSetup& setup);
/// "M=4096 N=4096"; empty without constants.
std::string sizeLabel(const RunSetup& setup);
/// "gemm on NVIDIA H100, M=4096 N=4096"
std::string runTitle(std::string_view kernel, const RunSetup& setup);
/// "timed by CUPTI, cold cache" or "recorded by Kernel Tuner on NVIDIA A100".
std::string methodLabel(const RunSetup& setup);
/// "verified", "unverified" or "recorded, not verified by Kernelscope".
std::string verificationLabel(const RunSetup& setup, const Measurement& measurement);
/// "50.20 µs ±1.9%", "50.20 µs -5% +80%" for a wide interval, or the time alone where none is known.
std::string timingLabel(const Timing& timing);
/// The figure after that ±, as a fraction: half the interval over the time.
double noiseOf(const Timing& timing);
/// As configText, less the dimensions that have one value, unless all do.
std::string shortConfigText(const KernelSpec& spec, const Config& config);
/// "throttled, stopped early"; empty for a result with nothing to remark.
std::string notesLabel(const Result& result);
/// "3.20× as fast as the reference kernel (1.200 ms)"
std::string gainLabel(const Gain& gain);

/// Every fact of a set-up, as a heading and a text, always in the same order. An unknown one has an empty text.
std::vector<std::pair<std::string, std::string>> setupFacts(const RunSetup& setup);

} // namespace ks
