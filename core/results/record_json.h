#pragma once

#include "core/results/run_record.h"
#include "core/space/export.h"

namespace ks {

/// {"tm": 64, "tn": 32}
std::string jsonObject(std::span<const NamedValue> members);

/// The parts of a run that the store and the run file both hold as JSON. Malformed text is an Error.
std::string setupToJson(const RunSetup& setup);
RunSetup setupFromJson(std::string_view json);
std::string dimensionsToJson(std::span<const Dimension> dimensions);
std::vector<Dimension> dimensionsFromJson(std::string_view json);
Count parseCandidates(std::string_view digits);

/// The finished spec of a stored or recorded run. Its dimensions come out in canonical order.
std::shared_ptr<const KernelSpec> recordedSpec(std::string name, std::filesystem::path file,
                                               std::vector<Dimension> dimensions);

/// Throws Error unless the config is one of the spec's.
void checkConfig(const KernelSpec& spec, const Config& config);

} // namespace ks
