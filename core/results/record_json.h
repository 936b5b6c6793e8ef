#pragma once

#include "core/results/run_record.h"

namespace ks {

/// A value as JSON. Bytes that are not UTF-8 are replaced, and a number that JSON lacks becomes a string.
std::string jsonText(const Value& value);
/// {"tm": 64, "tn": 32}
std::string jsonObject(std::span<const NamedValue> members);

/// Writes many configs of one spec as JSON objects.
class ConfigJsonWriter {
public:
    explicit ConfigJsonWriter(const KernelSpec& spec);

    std::string operator()(const Config& config) const;

private:
    /// Per dimension and value, `"name": value`.
    std::vector<std::vector<std::string>> m_members;
};

/// The parts of a run that the store and the run file both hold as JSON. Malformed text is an Error.
std::string setupToJson(const RunSetup& setup);
RunSetup setupFromJson(std::string_view json);
std::string dimensionsToJson(std::span<const Dimension> dimensions);
std::vector<Dimension> dimensionsFromJson(std::string_view json);

/// The finished spec of a stored or recorded run. Its dimensions come out in canonical order.
std::shared_ptr<const KernelSpec> recordedSpec(std::string name, std::filesystem::path file,
                                               std::vector<Dimension> dimensions);

/// Throws Error unless the config is one of the spec's.
void checkConfig(const KernelSpec& spec, const Config& config);

} // namespace ks
